//! Calibration curves, as a picture that stands alone or within a page.

use qhat_core::metrics::CURVE_STEP;

use super::Indicator;

/// The plot's edges within its picture.
const LEFT: f64 = 56.0;
const RIGHT: f64 = 590.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 370.0;
const MOST_GRID_LINES: f64 = 9.0;

/// Told apart with any colour vision (Okabe and Ito), and by their dashes.
fn stroke(indicator: &Indicator) -> String {
    let (colour, dashes) = match indicator.name {
        "q" => ("#000", "none"),
        "qHat" => ("#d55e00", "none"),
        "probability" => ("#0072b2", "8 4"),
        "meanLogProb" => ("#009e73", "3 3"),
        "quality" => ("#e69f00", "14 4"),
        "variance" => ("#56b4e9", "6 3 2 3 2 3"),
        "shortest" => ("#cc79a7", "10 3 2 3"),
        _ => ("#888", "1 4"),
    };
    format!(r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#)
}

pub fn curves(indicators: &[Indicator]) -> String {
    let points = || indicators.iter().flat_map(|it| &it.curve).copied();
    let (least, most) = (points().fold(100.0, f64::min), points().fold(0.0, f64::max));
    let mut steps = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0].into_iter();
    let step = steps
        .find(|step| (most - least) / step < MOST_GRID_LINES)
        .unwrap_or(20.0);
    let (first, last) = ((least / step) as u32, (most / step) as u32 + 1);
    let x = |removed: f64| LEFT + (RIGHT - LEFT) * removed / 0.9;
    let y = |bleu: f64| {
        BOTTOM - (BOTTOM - TOP) * (bleu / step - f64::from(first)) / f64::from(last - first)
    };

    let mut marks = String::new();
    for bleu in (first..=last).map(|line| f64::from(line) * step) {
        let y = y(bleu);
        marks += &format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##);
        marks += &format!(r#"<text x="50" y="{y:.1}" dy="4" text-anchor="end">{bleu}</text>"#);
    }
    for percent in (0..=90).step_by(10) {
        let x = x(f64::from(percent) / 100.0);
        marks += &format!(r#"<text x="{x:.1}" y="390" text-anchor="middle">{percent}%</text>"#);
    }
    // The key lists the curves as they lie, the highest first.
    let mut ordered: Vec<_> = indicators.iter().collect();
    ordered.sort_by(|left, right| right.gain.value.total_cmp(&left.gain.value));
    for (indicator, key) in ordered.into_iter().zip((24..).step_by(24)) {
        let point = |(at, &bleu): (usize, &f64)| {
            format!("{:.1},{:.1} ", x(at as f64 * CURVE_STEP), y(bleu))
        };
        let points: String = indicator.curve.iter().enumerate().map(point).collect();
        marks += &format!(
            r#"<path d="M{points}M606 {key}h36" {}/>"#,
            stroke(indicator)
        );
        marks += &format!(
            r#"<text x="650" y="{key}" dy="4">{}</text>"#,
            indicator.label
        );
    }
    format!(include_str!("plot.svg"), marks = marks)
}
