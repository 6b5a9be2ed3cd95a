//! A chart as an SVG file.

use super::{Chart, Palette};
use crate::{Error, Result};
use plotters::drawing::IntoDrawingArea;
use plotters_svg::SVGBackend;

/// plotters draws at whole units, so curves are smooth only with several of them to a pixel.
const UNITS_PER_PIXEL: u32 = 8;

impl Chart {
    /// An SVG file of this many pixels, with a transparent background.
    pub fn to_svg(&self, [width, height]: [u16; 2], palette: &Palette) -> Result<String> {
        let mut drawing = String::new();
        let size = (u32::from(width) * UNITS_PER_PIXEL, u32::from(height) * UNITS_PER_PIXEL);
        let area = SVGBackend::with_string(&mut drawing, size).into_drawing_area();
        self.draw_over(&area, palette, UNITS_PER_PIXEL.into())
            .map_err(|error| Error::invalid(format!("The chart cannot be drawn: {error}.")))?;
        drop(area);
        let (units_across, units_down) = size;
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {units_across} {units_down}\">\n{drawing}</svg>\n"
        ))
    }
}
