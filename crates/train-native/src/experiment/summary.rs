//! What the experiment found, as JSON, text and one page.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::claims::Claim;
use crate::evaluation::{Report, Table, write_report};

#[derive(Serialize)]
pub struct Summary {
    pub standard: Finding,
    pub bayesian: Finding,
}

/// For one translator.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    #[serde(flatten)]
    pub report: Report,
    pub bleu_with_unknowns: f64,
    pub claims: Vec<Claim>,
}

impl Summary {
    pub fn write(&self, folder: &Path) -> Result<()> {
        let section = |(name, finding): (&str, &Finding)| {
            let (report, claims) = (finding.report.to_html(), finding.claim_table().to_html());
            let report = report.replace("h2>", "h3>");
            format!(
                "<h2>The {name} translator</h2>\n{claims}\n<p>{}</p>\n{report}",
                finding.unknowns()
            )
        };
        write_report(
            folder,
            self,
            "The Meta-Predictor experiment",
            &self.findings().map(section).concat(),
        )
    }

    pub fn to_text(&self) -> String {
        let section = |(name, finding): (&str, &Finding)| {
            let (report, claims) = (finding.report.to_text(), finding.claim_table().to_text());
            format!(
                "The {name} translator\n\n{report}{}\n\n{claims}",
                finding.unknowns()
            )
        };
        self.findings().map(section).join("\n")
    }

    fn findings(&self) -> [(&str, &Finding); 2] {
        [("standard", &self.standard), ("Bayesian", &self.bayesian)]
    }
}

impl Finding {
    fn unknowns(&self) -> String {
        format!(
            "With rare words as one unknown token on both sides, BLEU is {:.2}.",
            self.bleu_with_unknowns
        )
    }

    fn claim_table(&self) -> Table {
        let row = |it: &Claim| {
            vec![
                it.claim.into(),
                format!("{:?}", it.outcome).to_lowercase(),
                it.evidence.clone(),
            ]
        };
        Table::with_heading(
            &["claim", "outcome", "evidence"],
            self.claims.iter().map(row),
        )
    }
}
