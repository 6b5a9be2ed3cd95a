//! `Chart` in JavaScript: plotters on a canvas.

use super::Network;
use super::convert::{Thrown, object, to_js};
use crate::Error;
use crate::chart::{self, Frame, Palette};
#[cfg(feature = "full")]
use crate::{GainMap, GainSample};
use plotters::drawing::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A plot that can be drawn on a canvas and asked what lies under the pointer.
/// @internal
#[wasm_bindgen]
pub struct Chart {
    chart: chart::Chart,
    frame: Frame,
    size: [f64; 2],
}

impl From<chart::Chart> for Chart {
    fn from(chart: chart::Chart) -> Chart {
        Chart { chart, frame: Frame::default(), size: [1.0; 2] }
    }
}

fn palette_of(colors: &[u8]) -> crate::Result<Palette> {
    let &[background, text, grid, a, b, c, d] = colors.as_chunks().0 else {
        return Err(Error::invalid("A chart needs seven colours of three bytes each."));
    };
    Ok(Palette { background, text, grid, series: [a, b, c, d] })
}

#[wasm_bindgen]
impl Chart {
    /// The paper's Figure 1, η(χ), with this network's χ marked.
    pub fn eta(network: &Network, logarithmic: bool, all_sigmoids: bool) -> Thrown<Chart> {
        Ok(chart::Chart::eta(network.second_order()?, logarithmic, all_sigmoids).into())
    }

    /// The paper's Figure 2, ε(χ), with this network's χ marked.
    pub fn epsilon(network: &Network, logarithmic: bool, all_sigmoids: bool) -> Thrown<Chart> {
        Ok(chart::Chart::epsilon(network.second_order()?, logarithmic, all_sigmoids).into())
    }

    /// Fills a canvas that has `scale` pixels to each CSS pixel. `colors` holds red, green and
    /// blue for the background, the text, the grid and four series.
    pub fn draw(&mut self, canvas: HtmlCanvasElement, colors: &[u8], scale: f64) -> Thrown<()> {
        let palette = palette_of(colors)?;
        if !(0.25..=16.0).contains(&scale) {
            return Err(Error::invalid("A chart needs a scale from 0.25 to 16.").into());
        }
        self.size = [canvas.width(), canvas.height()].map(f64::from);
        let area =
            CanvasBackend::with_canvas_object(canvas).map(IntoDrawingArea::into_drawing_area);
        let frame = area.and_then(|area| self.chart.draw(&area, &palette, scale).ok());
        self.frame = frame.ok_or_else(|| Error::invalid("The canvas cannot be drawn on."))?;
        Ok(())
    }

    /// The data point nearest to a place on the canvas, given as shares of its width and height.
    #[wasm_bindgen(unchecked_return_type = "ChartPoint | undefined")]
    pub fn nearest(&self, left: f64, top: f64) -> JsValue {
        let [width, height] = self.size;
        let Frame { x, y } = &self.frame;
        // The edges of the plotting area, as shares of the canvas.
        let first = f64::from(x.start) / width;
        let last = f64::from(x.end) / width;
        let highest = f64::from(y.start) / height;
        let lowest = f64::from(y.end) / height;
        let across = (left - first) / (last - first);
        let up = (lowest - top) / (lowest - highest);
        let Some((series, (x, y))) = self.chart.nearest(across, up) else {
            return JsValue::UNDEFINED;
        };
        let left = first + self.chart.x.share(x) * (last - first);
        let top = lowest - self.chart.y.share(y) * (lowest - highest);
        object(&[
            ("series", series.name.as_str().into()),
            ("x", x.into()),
            ("y", y.into()),
            ("left", left.into()),
            ("top", top.into()),
        ])
    }

    /// The axis labels and the data, for a table.
    #[wasm_bindgen(getter, unchecked_return_type = "ChartData")]
    pub fn data(&self) -> Thrown<JsValue> {
        let series: Vec<_> =
            self.chart.data().map(|series| (&series.name, &series.points)).collect();
        Ok(object(&[
            ("x", self.chart.x.label.into()),
            ("y", self.chart.y.label.into()),
            ("series", to_js(&series)?),
        ]))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Chart {
    /// An SVG file with a transparent background. `colors` is as for `draw`.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(&self, width: u16, height: u16, colors: &[u8]) -> Thrown<String> {
        Ok(self.chart.to_svg([width, height], &palette_of(colors)?)?)
    }

    /// The map g(H(χx − ½)), with the steps of a unit that is off.
    #[wasm_bindgen(js_name = lowCobweb)]
    pub fn low_cobweb(network: &Network) -> Thrown<Chart> {
        Ok(chart::Chart::low_cobweb(network.second_order()?).into())
    }

    /// The map g(H(x − ½)), with the steps of a unit that is on.
    #[wasm_bindgen(js_name = highCobweb)]
    pub fn high_cobweb(network: &Network) -> Thrown<Chart> {
        Ok(chart::Chart::high_cobweb(network.second_order()?).into())
    }

    /// The fixed points of both maps against the gain.
    #[wasm_bindgen(js_name = fixedPoints)]
    pub fn fixed_points(network: &Network) -> Thrown<Chart> {
        Ok(chart::Chart::fixed_points(network.second_order()?).into())
    }

    /// The length of the failing word against the gain, from the parts of a `GainMap`.
    #[wasm_bindgen(js_name = failureLengths)]
    pub fn failure_lengths(
        network: &Network,
        smallest: f64,
        gains: &[f64],
        lengths: &[f64],
    ) -> Thrown<Chart> {
        let refuted = gains
            .iter()
            .zip(lengths)
            .map(|(&gain, &length)| GainSample { gain, length: length as usize })
            .collect();
        Ok(chart::Chart::failure_lengths(network.second_order()?, &GainMap { smallest, refuted })
            .into())
    }

    /// The two terms of the cost over a training run, with one epoch marked.
    pub fn costs(
        #[wasm_bindgen(unchecked_param_type = "Cost[]")] costs: JsValue,
        marked: usize,
    ) -> Thrown<Chart> {
        Ok(chart::Chart::costs(
            &super::convert::from_js::<Vec<_>>(&costs, "list of costs")?,
            marked,
        )
        .into())
    }

    /// The shares of an `Agreement` against the length of the word, with a counterexample's length
    /// marked.
    pub fn agreement(
        lengths: &[f64],
        random: &[f64],
        lively: &[f64],
        counterexample: Option<f64>,
    ) -> Chart {
        chart::Chart::agreement(lengths, random, lively, counterexample).into()
    }

    /// The least NFA against the minimal DFA, for the trials of an experiment, with one pair of
    /// sizes marked.
    pub fn sizes(
        #[wasm_bindgen(unchecked_param_type = "Trial[]")] trials: JsValue,
        dfa_states: Option<f64>,
        nfa_states: Option<f64>,
    ) -> Thrown<Chart> {
        Ok(chart::Chart::sizes(&super::sizes::trials_of(&trials)?, dfa_states.zip(nfa_states))
            .into())
    }

    /// The share of right outputs against the length of the word.
    pub fn accuracy(
        lengths: &[usize],
        #[wasm_bindgen(unchecked_param_type = "AccuracyCurve[]")] curves: JsValue,
    ) -> Thrown<Chart> {
        Ok(chart::Chart::accuracy(
            lengths,
            &super::convert::from_js::<Vec<_>>(&curves, "list of curves")?,
        )
        .into())
    }
}
