//! Results to standard output, and warnings about them to standard error.

use std::io::{IsTerminal, Write, stdout};

use anyhow::Result;
use qhat_core::pipeline::{Sentence, Status, Translation, Verdict};

use crate::progress::note;

/// Characters of a sentence that a warning quotes.
const EXCERPT: usize = 60;

#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
    pub assess_only: bool,
}

impl Printer {
    /// Text that is piped through keeps its last bytes as they were.
    pub fn print_whole(self, result: &Translation, is_argument: bool) -> Result<()> {
        self.warn(result, "");
        let mut output = self.render(result, "\n")?;
        let ends_line = self.json || self.assess_only || is_argument || stdout().is_terminal();
        if ends_line && !output.is_empty() && !output.ends_with('\n') {
            output.push('\n');
        }
        stdout().write_all(output.as_bytes())?;
        Ok(stdout().flush()?)
    }

    pub fn print_line(self, result: &Translation, number: usize) -> Result<()> {
        self.warn(result, &format!("line {number}: "));
        Ok(writeln!(stdout(), "{}", self.render(result, "\t")?)?)
    }

    fn render(self, result: &Translation, between_sentences: &str) -> Result<String> {
        Ok(if self.json {
            serde_json::to_string(result)?
        } else if self.assess_only {
            result
                .sentences
                .iter()
                .map(assessment)
                .collect::<Vec<_>>()
                .join(between_sentences)
        } else {
            result.text.clone()
        })
    }

    /// Says what the output does not show, and always that a sentence was withheld.
    fn warn(self, result: &Translation, place: &str) {
        for sentence in &result.sentences {
            let heading = match sentence.status {
                Status::Withheld => "withheld (--gate warn translates it)",
                _ if self.json || self.assess_only || sentence.verdict == Verdict::Good => continue,
                _ => name(sentence.verdict),
            };
            let mut excerpt: String = sentence.source.chars().take(EXCERPT).collect();
            if excerpt.len() < sentence.source.len() {
                excerpt.push('…');
            }
            let reasons: Vec<&str> = sentence
                .reasons
                .iter()
                .map(|reason| &*reason.message)
                .collect();
            note(format!(
                "{place}{heading}: \"{}\" {}",
                one_line(&excerpt),
                one_line(&reasons.join(" "))
            ));
        }
    }
}

/// q̂, verdict and sentence, with tabs between.
fn assessment(sentence: &Sentence) -> String {
    let q_hat = sentence
        .q_hat
        .map_or("-".into(), |q_hat| format!("{q_hat:.3}"));
    format!(
        "{q_hat}\t{}\t{}",
        name(sentence.verdict),
        one_line(&sentence.source)
    )
}

fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Good => "good",
        Verdict::Check => "check",
        Verdict::Poor => "poor",
    }
}

/// Control characters in a user's text must not reach the terminal as commands.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
