//! An input, divided into sentences and the layout between them.

use std::ops::Range;

use crate::chars::Chars;
use crate::flat::{Excerpt, Flat, mark, splice};
use crate::html::{self, Context, Escaper};
use crate::language::Language;
use crate::script::{ends_unspaced, is_wide_sign};
use crate::segment::Segment;
use crate::{Prepared, Setup, split};

/// The longest input, far above a long novel.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// How an input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One segment that is not split further.
    Line,
    Html,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the input has {actual} bytes, and the limit is {limit}: translate it in pieces")]
    TooLong { actual: usize, limit: usize },
}

#[derive(Clone, Debug)]
struct Sentence {
    /// Bytes in the input.
    span: Range<usize>,
    /// Bytes in the flat text, or in the input if that is plain.
    text: Range<usize>,
    context: Context,
}

#[derive(Clone, Debug)]
pub struct Document {
    input: String,
    flat: Option<Flat>,
    sentences: Vec<Sentence>,
    /// Those of attributes whose tag is inside another sentence, which takes them along.
    nested: Vec<Sentence>,
}

fn html_sentences(
    flat: &Flat,
    blocks: Vec<(Range<usize>, Context)>,
    language: &Language,
) -> Vec<Sentence> {
    let split = |(block, context): (Range<usize>, Context)| {
        let texts = match context {
            // A value without quotation marks gains them, so all of it must be one sentence.
            Context::Attribute(None) => split::whole(flat.text(), block),
            _ => split::block(flat.text(), block, false, language),
        };
        texts.into_iter().map(move |text| Sentence {
            span: flat.origin(text.clone()),
            text,
            context,
        })
    };
    let mut sentences: Vec<_> = blocks.into_iter().flat_map(split).collect();
    sentences.sort_by_key(|sentence| sentence.span.start);
    sentences
}

impl Document {
    pub fn parse(input: String, format: Format, source_language: &str) -> Result<Self, Error> {
        if input.len() > MAX_INPUT_BYTES {
            return Err(Error::TooLong {
                actual: input.len(),
                limit: MAX_INPUT_BYTES,
            });
        }
        let language = Language::of(source_language);
        let plain = |spans: Vec<Range<usize>>| {
            spans
                .into_iter()
                .map(|span| Sentence {
                    text: span.clone(),
                    span,
                    context: Context::Plain,
                })
                .collect()
        };
        let (mut sentences, flat): (Vec<_>, _) = match format {
            Format::Text => (plain(split::plain_text(&input, language)), None),
            Format::Line => (plain(split::single(&input)), None),
            Format::Html => {
                let (flat, blocks) = html::flatten(&input);
                (html_sentences(&flat, blocks, language), Some(flat))
            }
        };
        let mut covered = 0;
        let is_nested = |sentence: &mut Sentence| {
            let is_nested = sentence.span.start < covered;
            covered = covered.max(sentence.span.end);
            is_nested
        };
        let nested = sentences.extract_if(.., is_nested).collect();
        Ok(Self {
            input,
            flat,
            sentences,
            nested,
        })
    }

    /// Keeps every `count`th sentence from `index` on. The others become part of the layout.
    pub fn share(self, (index, count): (usize, usize)) -> Self {
        let sentences = self.sentences.into_iter().skip(index).step_by(count.max(1));
        Self {
            sentences: sentences.collect(),
            ..self
        }
    }

    pub fn input(&self) -> &str {
        &self.input
    }

    /// Where each sentence is, in bytes. They are in order and never overlap.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> + '_ {
        self.sentences.iter().map(|sentence| sentence.span.clone())
    }

    /// Readies the sentence with this index for the model.
    pub fn prepare(&self, index: usize, setup: &Setup) -> Prepared {
        let sentence = &self.sentences[index];
        let later = &self.nested[self
            .nested
            .partition_point(|inner| inner.span.start < sentence.span.start)..];
        let inside = later
            .iter()
            .take_while(|inner| inner.span.end <= sentence.span.end);
        let segment = |Sentence { text, context, .. }: &Sentence| {
            let excerpt = Excerpt {
                text: &self.text()[text.clone()],
                start: text.start,
                flat: self.flat.as_ref(),
            };
            Segment::new(excerpt, Escaper::new(*context, excerpt, &self.input), setup)
        };
        let own = Segment {
            touches_next: self.touches_next(index),
            ..segment(sentence)
        };
        let segments = [own].into_iter().chain(inside.map(segment));
        Prepared::new(&self.input[sentence.span.clone()], segments, setup)
    }

    /// The input with each sentence replaced by its finished translation, or left if it has none.
    pub fn assemble<'t>(&self, translations: &[Option<&'t str>]) -> String {
        let edit = |(span, translation): (Range<usize>, &Option<&'t str>)| {
            let (translation, after) = ((*translation)?, &self.input[span.end..]);
            // "好。" brings its own space, so the one after "Good." goes.
            let drops_space = translation.ends_with(is_wide_sign)
                && !self.input[span.clone()].ends_with(is_wide_sign)
                && after.strip_prefix(' ').is_some_and(str::starts_letter);
            Some((span.start..span.end + usize::from(drops_space), translation))
        };
        splice(
            &self.input,
            0,
            self.spans().zip(translations).filter_map(edit),
        )
    }

    /// Whether the sentence with this index runs on into the next without a space, as in Chinese.
    fn touches_next(&self, index: usize) -> bool {
        let [sentence, next, ..] = &self.sentences[index..] else {
            return false;
        };
        let is_inline = |gap: &str| gap.chars().all(|c| mark::is_layout(c) && c != mark::BREAK);
        let is_across_tags = [sentence.context, next.context] == [Context::Content; 2]
            && self
                .text()
                .get(sentence.text.end..next.text.start)
                .is_some_and(is_inline);
        (is_across_tags || sentence.span.end == next.span.start)
            && ends_unspaced(self.text()[sentence.text.clone()].trim_end_matches(mark::is_any))
    }

    /// What the sentences were found in.
    fn text(&self) -> &str {
        self.flat.as_ref().map_or(&self.input, Flat::text)
    }
}
