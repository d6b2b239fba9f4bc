//! A report as text, and as one self-contained page. Neither holds any of the user's text.

use qhat_core::metrics::CURVE_STEP;

use super::report::{Estimate, Report};

/// Told apart with any colour vision (Okabe and Ito), and by their dashes.
const STROKES: [(&str, &str); 6] = [
    ("#000", "none"),
    ("#d55e00", "none"),
    ("#0072b2", "8 4"),
    ("#009e73", "3 3"),
    ("#cc79a7", "10 3 2 3"),
    ("#888", "1 4"),
];
/// The plot's edges within its picture.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 590.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 370.0;

type Table = Vec<[String; 3]>;

impl Report {
    pub fn to_text(&self) -> String {
        let row = |[a, b, c]: &[String; 3]| format!("{b:>24}{c:>24}  {a}\n");
        let tables = self
            .tables()
            .map(|table| table.iter().map(row).collect::<String>());
        format!("{}\n\n{}", self.summary(), tables.join("\n"))
    }

    pub fn to_html(&self) -> String {
        let row = |[a, b, c]: &[String; 3]| format!("<tr><th>{a}<td>{b}<td>{c}");
        let [indicators, verdicts] = self
            .tables()
            .map(|table| table.iter().map(row).collect::<String>());
        format!(
            include_str!("report.html"),
            summary = self.summary(),
            plot = self.plot(),
            indicators = indicators,
            verdicts = verdicts
        )
    }

    fn summary(&self) -> String {
        let error = self.squared_error.map(|[own, constant]| {
            format!(" q̂'s squared error is {own:.4}; a constant's is {constant:.4}.")
        });
        format!(
            "{} sentences: BLEU {:.2}, chrF {:.2}.{}",
            self.sentences,
            self.bleu,
            self.chrf,
            error.unwrap_or_default()
        )
    }

    fn tables(&self) -> [Table; 2] {
        let cell = |Estimate { value, low, high }: &Estimate| {
            format!("{value:.2} ({low:.2} to {high:.2})")
        };
        let mut indicators = vec![["indicator", "gain", "ρ"].map(String::from)];
        indicators.extend(
            self.indicators
                .iter()
                .map(|it| [it.label.into(), cell(&it.gain), cell(&it.rho)]),
        );
        let mut verdicts = vec![["verdict", "share", "mean chrF"].map(String::from)];
        verdicts.extend(self.verdicts.iter().map(|row| {
            let chrf = row
                .mean_chrf
                .map_or("-".into(), |chrf| format!("{chrf:.1}"));
            [
                format!("{:?}", row.verdict).to_lowercase(),
                format!("{:.1}%", 100.0 * row.share),
                chrf,
            ]
        }));
        [indicators, verdicts]
    }

    fn plot(&self) -> String {
        let points = || {
            self.indicators
                .iter()
                .flat_map(|indicator| &indicator.curve)
                .copied()
        };
        let lowest = (points().fold(100.0, f64::min) / 5.0).floor() as u32 * 5;
        let highest = (points().fold(0.0, f64::max) / 5.0).floor() as u32 * 5 + 5;
        let x = |removed: f64| LEFT + (RIGHT - LEFT) * removed / 0.9;
        let y = |bleu: f64| {
            BOTTOM - (BOTTOM - TOP) * (bleu - f64::from(lowest)) / f64::from(highest - lowest)
        };

        let grid = (lowest..=highest).step_by(5).map(|bleu| {
            let y = y(bleu.into());
            format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/><text x="42" y="{y}" dy="4" text-anchor="end">{bleu}</text>"##)
        });
        let ticks = (0..=90).step_by(10).map(|percent| {
            format!(
                r#"<text x="{}" y="390" text-anchor="middle">{percent}%</text>"#,
                x(f64::from(percent) / 100.0)
            )
        });
        let curves = self.indicators.iter().zip(STROKES).zip(1..).map(|((indicator, (colour, dashes)), place)| {
            let point = |(at, &bleu): (usize, &f64)| format!("{:.1},{:.1} ", x(at as f64 * CURVE_STEP), y(bleu));
            let (points, key): (String, _) = (indicator.curve.iter().enumerate().map(point).collect(), 24 * place);
            let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#);
            format!(r#"<path d="M{points}M606 {key}h32" {stroke}/><text x="646" y="{key}" dy="4">{}</text>"#, indicator.label)
        });
        grid.chain(ticks).chain(curves).collect()
    }
}
