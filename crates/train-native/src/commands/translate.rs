//! `qhat translate` and `qhat assess`

mod printer;

use std::io::{BufReader, Cursor, stdin};

use anyhow::Result;
use clap::Args;
use qhat_core::Pipeline;
use qhat_core::bundle::Stage;
use qhat_core::pipeline::{Format, Gate, Offsets, Options};

use super::ModelArguments;
use crate::device::Purpose;
use crate::{input, stream};
use printer::Printer;

#[derive(Args)]
pub struct Arguments {
    /// The text [default: standard input]
    text: Option<String>,
    #[command(flatten)]
    model: ModelArguments,
    /// What becomes of a poor sentence: skip withholds it, warn translates it all the same
    #[arg(long, value_name = "skip|warn", default_value = "skip")]
    gate: Gate,
    /// The q̂ below which a sentence is poor, from 0 to 1 [default: the model's]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    threshold: Option<f32>,
    /// The width of the search, from 1 (greedy) to 16
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    beam: usize,
    /// Take each line as one segment, and give one line for it
    #[arg(long)]
    lines: bool,
    /// Take the text as HTML, and keep its markup
    #[arg(long)]
    html: bool,
    /// A term to keep as it is, or to give a fixed translation; may be repeated
    #[arg(long = "term", value_name = "TERM[=TRANSLATION]")]
    terms: Vec<String>,
    /// Print the whole result, with each sentence's q̂, verdict and reasons
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn options(&self, assess_only: bool) -> Options {
        let format = match (self.html, self.lines) {
            (true, _) => Format::Html,
            (false, true) => Format::Line,
            (false, false) => Format::Text,
        };
        let terms = self
            .terms
            .iter()
            .map(|term| term.split_once('=').unwrap_or((term, term)));
        let terms = terms
            .map(|(term, translation)| (term.trim().into(), translation.trim().into()))
            .collect();
        let Self {
            gate,
            threshold,
            beam,
            ..
        } = *self;
        Options {
            assess_only,
            gate,
            threshold,
            beam,
            format,
            terms,
            offsets: Offsets::Utf16,
            ..Options::default()
        }
    }
}

pub fn run(arguments: Arguments, assess_only: bool) -> Result<()> {
    let options = arguments.options(assess_only);
    options.validate()?;
    let Arguments {
        text,
        model,
        lines,
        json,
        ..
    } = arguments;

    let stages: &[Stage] = if assess_only {
        &[Stage::Encoder]
    } else {
        &[Stage::Encoder, Stage::Decoder]
    };
    let (_, model) = model.open(Purpose::Translating, stages)?;

    let printer = Printer { json, assess_only };
    let print_line = |result, number| printer.print_line(&result, number);
    match (lines, text) {
        (true, Some(text)) => stream::translate(
            &model,
            input::lines(Cursor::new(text), "TEXT"),
            &options,
            print_line,
        ),
        (true, None) => stream::translate(
            &model,
            input::lines(BufReader::new(stdin()), "the input"),
            &options,
            print_line,
        ),
        (false, text) => {
            let is_argument = text.is_some();
            let text = text.map_or_else(|| input::whole(stdin(), "the input"), Ok)?;
            printer.print_whole(
                &pollster::block_on(Pipeline::new(model).run(text, options))?,
                is_argument,
            )
        }
    }
}
