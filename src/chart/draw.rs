//! Draws a chart with plotters. plotters knows nothing of HiDPI, so every length is scaled here.

use super::{Chart, Series, Stroke};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

// Lengths are in CSS pixels.
const FONT_SIZE: f64 = 13.0;
/// The mean width of a letter of a sans-serif font, as a share of its size.
const LETTER_WIDTH: f64 = 0.56;
const LEGEND_MARGIN: f64 = 8.0;
const LEGEND_ROW: f64 = 17.0;
const LEGEND_KEY: f64 = 20.0;
const MARK_RADIUS: f64 = 4.0;

/// The colours of a theme, as red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// Behind everything.
    pub background: [u8; 3],
    /// Labels, axes and guides.
    pub text: [u8; 3],
    /// The grid.
    pub grid: [u8; 3],
    /// The series.
    pub series: [[u8; 3]; 4],
}

/// The pixels between a drawn chart's axes, for mapping a pointer to data.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// From left to right.
    pub x: Range<i32>,
    /// From top to bottom.
    pub y: Range<i32>,
}

type Drawn<T, Backend> = Result<T, DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

struct Pen<'a, Backend: DrawingBackend> {
    area: &'a DrawingArea<Backend, Shift>,
    palette: &'a Palette,
    scale: f64,
}

fn rgb([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}

impl<Backend: DrawingBackend> Pen<'_, Backend> {
    fn pixels(&self, length: f64) -> i32 {
        (length * self.scale).round() as i32
    }

    fn line(&self, color: [u8; 3], width: f64) -> ShapeStyle {
        rgb(color).stroke_width(self.pixels(width).max(1) as u32)
    }

    fn font(&self) -> TextStyle<'static> {
        FontDesc::new(FontFamily::SansSerif, FONT_SIZE * self.scale, FontStyle::Normal)
            .color(&rgb(self.palette.text))
    }

    /// `radius` is that of a dot or ring.
    fn stroke(&self, series: &Series, points: Vec<(i32, i32)>, radius: f64) -> Drawn<(), Backend> {
        let color = series.color.map_or(self.palette.text, |index| self.palette.series[index]);
        let width = if series.color.is_some() { 2.5 } else { 1.5 };
        let mark = |style: ShapeStyle| {
            points.iter().try_for_each(|&point| {
                self.area.draw(&Circle::new(point, self.pixels(radius), style))
            })
        };
        match series.stroke {
            Stroke::Solid => self.area.draw(&PathElement::new(points, self.line(color, width))),
            Stroke::Thin => {
                self.area.draw(&PathElement::new(points, self.line(color, width - 0.7)))
            }
            Stroke::Dashed(dash) => self.area.draw(&DashedPathElement::new(
                points,
                self.pixels(dash.into()),
                self.pixels(3.5),
                self.line(color, width),
            )),
            Stroke::Dots => mark(rgb(color).filled()),
            Stroke::Rings => {
                mark(rgb(self.palette.background).filled())?;
                mark(self.line(color, 1.5))
            }
        }
    }

    /// Returns the height that it took. Widths are estimated, as measuring text needs a document.
    fn legend(&self, chart: &Chart, width: f64) -> Drawn<f64, Backend> {
        let mut x = LEGEND_MARGIN;
        let mut y = LEGEND_ROW / 2.0 + 1.0;
        for series in chart
            .series
            .iter()
            .filter(|series| !series.name.is_empty() && !series.points.is_empty())
        {
            let needed =
                LEGEND_KEY + 4.0 + LETTER_WIDTH * FONT_SIZE * series.name.chars().count() as f64;
            if x > LEGEND_MARGIN && x + needed > width {
                x = LEGEND_MARGIN;
                y += LEGEND_ROW;
            }
            let key = if matches!(series.stroke, Stroke::Dots | Stroke::Rings) {
                &[LEGEND_KEY - 6.0][..]
            } else {
                &[0.0, LEGEND_KEY]
            };
            self.stroke(
                series,
                key.iter().map(|offset| (self.pixels(x + offset), self.pixels(y))).collect(),
                MARK_RADIUS,
            )?;
            self.area.draw_text(
                &series.name,
                &self.font().pos(Pos::new(HPos::Left, VPos::Center)),
                (self.pixels(x + LEGEND_KEY + 4.0), self.pixels(y)),
            )?;
            x += needed + 10.0;
        }
        Ok(y + LEGEND_ROW)
    }
}

impl Chart {
    /// Fills a drawing area that has `scale` pixels to each CSS pixel.
    pub fn draw<Backend: DrawingBackend>(
        &self,
        area: &DrawingArea<Backend, Shift>,
        palette: &Palette,
        scale: f64,
    ) -> Drawn<Frame, Backend> {
        area.fill(&rgb(palette.background))?;
        self.draw_over(area, palette, scale)
    }

    /// The same, over whatever the area holds.
    pub(super) fn draw_over<Backend: DrawingBackend>(
        &self,
        area: &DrawingArea<Backend, Shift>,
        palette: &Palette,
        scale: f64,
    ) -> Drawn<Frame, Backend> {
        let pen = Pen { area, palette, scale };
        let (pixels_across, pixels_down) = area.dim_in_pixel();
        let width = f64::from(pixels_across) / scale;
        let height = f64::from(pixels_down) / scale;
        let top = pen.legend(self, width)?;
        // Any smaller, the axes and their labels would leave no room for the data.
        if width < 120.0 || height < top + 60.0 {
            return Ok(Frame::default());
        }
        let mut plot = ChartBuilder::on(area)
            .margin_top(pen.pixels(top))
            .margin_right(pen.pixels(18.0))
            .margin_left(pen.pixels(3.0))
            .margin_bottom(pen.pixels(3.0))
            .x_label_area_size(pen.pixels(37.0))
            .y_label_area_size(pen.pixels(54.0))
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        plot.configure_mesh()
            .x_desc(self.x.label)
            .y_desc(self.y.label)
            .x_labels((width / 55.0) as usize)
            .y_labels(((height - top - 37.0) / 21.0).clamp(2.0, 8.0) as usize)
            .max_light_lines(0)
            .bold_line_style(pen.line(palette.grid, 1.0))
            .axis_style(pen.line(palette.text, 1.0))
            .set_all_tick_mark_size(pen.pixels(3.0))
            .label_style(pen.font())
            .axis_desc_style(pen.font())
            .draw()?;
        for series in &self.series {
            #[cfg(feature = "full")]
            if !series.counts.is_empty() {
                for (point, &count) in series.points.iter().zip(&series.counts) {
                    pen.stroke(series, vec![plot.backend_coord(point)], self.radius_for(count))?;
                }
                continue;
            }
            for stretch in series
                .points
                .split(|&(x, y)| !(self.x.holds(x) && self.y.holds(y)))
                .filter(|stretch| !stretch.is_empty())
            {
                pen.stroke(
                    series,
                    stretch.iter().map(|point| plot.backend_coord(point)).collect(),
                    MARK_RADIUS,
                )?;
            }
        }
        let (x, y) = plot.plotting_area().get_pixel_range();
        Ok(Frame { x, y })
    }
}
