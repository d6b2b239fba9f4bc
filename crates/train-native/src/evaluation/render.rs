//! A report as text, and as one self-contained page. Neither holds any of the user's text.

use super::highlights::Highlights;
use super::plot;
use super::report::{Group, Report};

pub fn page(title: &str, body: &str) -> String {
    format!(include_str!("page.html"), title = title, body = body)
}

/// The first row is the heading, and the first column names each row.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn with_heading(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self(
            [heading.iter().map(|&cell| cell.into()).collect()]
                .into_iter()
                .chain(rows)
                .collect(),
        )
    }

    /// The names come last, as terminals disagree on the width of q̂.
    pub fn to_text(&self) -> String {
        let width = |column: usize| {
            self.0
                .iter()
                .map(|row| row[column].chars().count())
                .fold(0, usize::max)
                + 3
        };
        let line = |row: &Vec<String>| {
            let cells: String = (1..row.len())
                .map(|at| format!("{:>1$}", row[at], width(at)))
                .collect();
            format!("{cells}   {}\n", row[0])
        };
        self.0.iter().map(line).collect()
    }

    pub fn to_html(&self) -> String {
        let rows: String = self
            .0
            .iter()
            .map(|row| format!("<tr><th>{}", row.join("<td>")))
            .collect();
        format!("<table>{rows}</table>")
    }
}

impl Report {
    pub fn to_text(&self) -> String {
        let (indicators, verdicts) = (
            self.indicator_table().to_text(),
            self.verdict_table().to_text(),
        );
        let words = Highlights::table(&self.highlights).map(|table| table.to_text() + "\n");
        let words = words.unwrap_or_default();
        format!(
            "{}\n\n{indicators}\n{verdicts}\n{words}{}\n",
            self.summary(),
            self.saving()
        )
    }

    /// The body of a [`page`].
    pub fn to_html(&self) -> String {
        format!(
            include_str!("report.html"),
            summary = self.summary(),
            plot = plot::curves(&self.indicators),
            indicators = self.indicator_table().to_html(),
            verdicts = self.verdict_table().to_html(),
            words = Highlights::table(&self.highlights)
                .map(|it| it.to_html())
                .unwrap_or_default(),
            saving = self.saving()
        )
    }

    fn summary(&self) -> String {
        let Self {
            sentences,
            bleu,
            chrf,
            cross_entropy,
            perplexity,
            ..
        } = self;
        let error = self.squared_error.map(|[own, constant]| {
            format!(" q̂'s squared error is {own:.4}; a constant's is {constant:.4}.")
        });
        format!(
            "{sentences} sentences: BLEU {bleu:.2}, chrF {chrf:.2}, cross-entropy {cross_entropy:.3}, perplexity {perplexity:.2}.{}",
            error.unwrap_or_default()
        )
    }

    fn saving(&self) -> String {
        let gate = &self.gate;
        format!(
            "The gate saves {:.1}% of the decoding: {:.2} of {:.2} s.",
            100.0 * gate.saved_share,
            gate.saved_seconds,
            gate.decoding_seconds
        )
    }

    fn indicator_table(&self) -> Table {
        let rows = self.indicators.iter().map(|it| {
            let figures = [it.gain, it.rho, it.confident_gain].map(|figure| figure.to_string());
            [&[it.label.into()], &figures[..]].concat()
        });
        Table::with_heading(&["indicator", "gain", "ρ", "gain when confident"], rows)
    }

    fn verdict_table(&self) -> Table {
        let row = |name: &str, Group { share, mean_chrf }: &Group| {
            vec![
                name.to_lowercase(),
                format!("{:.1}%", 100.0 * share),
                mean_chrf.map_or("-".into(), |chrf| format!("{chrf:.1}")),
            ]
        };
        let verdicts = self
            .verdicts
            .iter()
            .map(|it| row(&format!("{:?}", it.verdict), &it.group));
        let gate = [
            row("withheld", &self.gate.withheld),
            row("withheld for low q̂", &self.gate.low_q_hat),
        ];
        Table::with_heading(&["verdict", "share", "mean chrF"], verdicts.chain(gate))
    }
}
