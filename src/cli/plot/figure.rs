//! Lays out the map, its axes and its legend.
//!
//! Targets run to the right and starts run up. All lengths are in pixels, and the canvas counts
//! them from its upper left corner.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Alignment;
use hideseek::{Decimal, Rules, Table, UNREACHABLE};

use super::axis::Axis;
use super::canvas::{Canvas, LETTER};
use super::scale::{self, Scale, UNREACHABLE_COLOUR};

const LEFT_MARGIN: i32 = 100;
const TOP_MARGIN: i32 = 70;
const RIGHT_MARGIN: i32 = 180;
const BOTTOM_MARGIN: i32 = 70;
const TICK: u32 = 5;
const LEGEND_GAP: i32 = 40;
const LEGEND_WIDTH: u32 = 20;
/// The room that one label of an axis takes.
const LABEL_SPACING: usize = 90;

pub fn draw(table: &Table<'_>, starts: &Axis, targets: &Axis, distances: &[u32]) -> Canvas {
    let side = starts.pixels as i32;
    let mut canvas = Canvas::white(Size::new(
        (LEFT_MARGIN + side + RIGHT_MARGIN) as u32,
        (TOP_MARGIN + side + BOTTOM_MARGIN) as u32,
    ));
    let scale = Scale::of(distances);
    let origin = Point::new(LEFT_MARGIN, TOP_MARGIN + side - 1);
    for (y, row) in (0..).zip(distances.chunks(targets.pixels)) {
        for (x, &distance) in (0..).zip(row) {
            canvas.set(origin + Point::new(x, -y), scale.colour(distance));
        }
    }
    draw_title(&mut canvas, table.rules());
    draw_axes(&mut canvas, origin, starts, targets);
    let legend = origin + Point::new(side + LEGEND_GAP, 0);
    draw_legend(&mut canvas, legend, side, &scale, table.decimals());
    if distances.contains(&UNREACHABLE) {
        canvas.fill(legend + Point::new(0, 35), Size::new_equal(LEGEND_WIDTH), UNREACHABLE_COLOUR);
        canvas.write("unreachable", legend + Point::new(30, 45), Alignment::Left);
    }
    canvas
}

fn draw_title(canvas: &mut Canvas, rules: &Rules) {
    let Size { width, .. } = canvas.size();
    let mut title = rules.to_string();
    let room = (width / LETTER.width) as usize - 2;
    if title.len() > room {
        title.replace_range(room - 3.., "...");
    }
    canvas.write(&title, Point::new(width as i32 / 2, 20), Alignment::Center);
}

fn draw_axes(canvas: &mut Canvas, origin: Point, starts: &Axis, targets: &Axis) {
    let side = starts.pixels as i32;
    let label_width = (targets.window.end().to_string().len() + 2) * LETTER.width as usize;
    for target in
        scale::round_numbers(&targets.window, targets.pixels / label_width.max(LABEL_SPACING))
    {
        let at = origin + Point::new(targets.pixel(target), 1);
        canvas.fill(at, Size::new(1, TICK), Rgb888::BLACK);
        canvas.write(&target.to_string(), at + Point::new(0, 16), Alignment::Center);
    }
    canvas.write("target k", origin + Point::new(side / 2, 45), Alignment::Center);
    for start in scale::round_numbers(&starts.window, starts.pixels / LABEL_SPACING) {
        let at = origin - Point::new(TICK as i32, starts.pixel(start));
        canvas.fill(at, Size::new(TICK, 1), Rgb888::BLACK);
        canvas.write(&start.to_string(), at - Point::new(5, 0), Alignment::Right);
    }
    canvas.write("start n", origin - Point::new(10, side + 20), Alignment::Right);
}

/// `foot` is the lower left corner of the colour bar.
fn draw_legend(canvas: &mut Canvas, foot: Point, height: i32, scale: &Scale, decimals: u32) {
    let highest_y = f64::from((height - 1).max(1));
    for y in 0..height {
        canvas.fill(
            foot - Point::new(0, y),
            Size::new(LEGEND_WIDTH, 1),
            scale::gradient(f64::from(y) / highest_y),
        );
    }
    let heading = if scale.is_logarithmic { "distance (log)" } else { "distance" };
    canvas.write(heading, foot - Point::new(0, height + 20), Alignment::Left);
    let mut labelled_at: Vec<i32> = Vec::new();
    for label in scale.labels() {
        let y = (scale.fraction(label) * highest_y).round() as i32;
        if labelled_at.iter().all(|other| other.abs_diff(y) > LETTER.height) {
            let at = foot + Point::new(LEGEND_WIDTH as i32, -y);
            canvas.fill(at, Size::new(TICK, 1), Rgb888::BLACK);
            let label = Decimal::new(label.into(), decimals);
            canvas.write(&label.to_string(), at + Point::new(10, 0), Alignment::Left);
            labelled_at.push(y);
        }
    }
}
