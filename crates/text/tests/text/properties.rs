use fastrand::Rng;
use html5ever::tendril::TendrilSink;
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use qhat_text::{Format, UNKNOWN};

use crate::support::{echoed, parse, translate, with_dictionary};

const ROUNDS: u64 = 3000;
const WORDS: &str = "the|cat|Open|NOT|Dr.|etc.|U.S.|I|a|type|summarize|X1|413|1,250.50|5 pm|p.m.|twenty|one|hundred|half past|dont|nto|unlock|miles|3/4/25|-3|10 000|it's|São|e\u{301}|東京|。|🎉|👨‍👩‍👧|ß|İ|ﬁ|²|\
    .|. |!|?|…|,|:|;|\"|'|“|”|(|)|[|]|{|}|`|*|**|_|~~|#|-|/|\\|%d|$|@|&|<|>|](a.md)|{n}|a.org/b|:)|\
    \n|\r\n|\n\n|\n> |\n- |\t|   |\u{A0}|\u{AD}|\u{FEFF}|\u{FFFD}|\u{FDD0}|\u{FDD1}|\u{FDD6}|\0";
const TAGS: &str = "<b>|</b>|<i>|</i>|<a href=x title='a cat'>|</a>|<span>|</span>|<p>|</p>|<div>|</div>|<li>|<br>|<img alt=cat>|\
    <code>|</code>|<u translate=no>|</u>|<script>|</script>|<title>|</title>|<textarea>|</textarea>|<svg>|</svg>|<style>|</style>|\
    <!--|-->|<!-- c -->|</>|&amp;|&lt;|&nbsp;|&#xFDD0;|&not|<q title=\"|\">";

fn text(rng: &mut Rng, pieces: &[&str]) -> String {
    let piece = |rng: &mut Rng| match rng.u8(..20) {
        0 => rng.char(..).to_string(),
        1..=6 => " ".to_owned(),
        _ => rng.choice(pieces).unwrap().to_string(),
    };
    (0..rng.usize(..40)).map(|_| piece(rng)).collect()
}

/// A model that shuffles, drops and repeats words, and writes markup and unknown tokens.
fn garble(rng: &mut Rng, part: &str) -> String {
    let mut words: Vec<&str> = part.split(' ').collect();
    for _ in 0..rng.usize(..4) {
        let extra = [
            "<script>",
            "</b>",
            "\"><hr",
            "'",
            "&",
            "\u{FFFD}",
            "\u{FFFD}l",
            "X1",
            "X7",
            "7,5",
            "[",
            "]",
            words[0],
        ];
        words.push(rng.choice(extra).unwrap());
    }
    rng.shuffle(&mut words);
    words.truncate(words.len() - rng.usize(..2));
    words.join(" ")
}

fn for_each_input(pieces: &str, mut check: impl FnMut(&str, &mut Rng)) {
    let pieces: Vec<&str> = pieces.split('|').collect();
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        check(&text(&mut rng, &pieces), &mut rng);
    }
}

#[test]
fn sentences_and_gaps_rebuild_any_input() {
    for_each_input(&format!("{WORDS}|{TAGS}"), |input, _| {
        for format in [Format::Text, Format::Line, Format::Html] {
            let document = parse(input, format);
            let spans: Vec<_> = document.spans().collect();
            assert!(
                spans.iter().all(|span| !span.is_empty())
                    && spans.is_sorted_by(|a, b| a.end <= b.start),
                "{input:?}"
            );
            let sentences: Vec<_> = spans.into_iter().map(|span| Some(&input[span])).collect();
            assert_eq!(document.assemble(&sentences), input);
        }
    });
}

#[test]
fn any_model_gives_a_result_with_no_unknown_token_and_spans_in_the_input() {
    for_each_input(&format!("{WORDS}|{WORDS}|{TAGS}"), |input, rng| {
        let format = rng
            .choice([Format::Text, Format::Line, Format::Html])
            .unwrap();
        let setup = with_dictionary(rng.choice(["de", "fr", "ro", "xx"]).unwrap());
        let result = translate(input, format, &setup, |part| garble(rng, part));
        if format != Format::Html {
            assert_eq!(
                result.text.matches(UNKNOWN).count(),
                input.matches(UNKNOWN).count(),
                "{input:?}"
            );
        }
        assert!(
            result
                .findings
                .into_iter()
                .all(|finding| input.get(finding.span.unwrap()).is_some()),
            "{input:?}"
        );
    });
}

#[test]
fn kept_text_comes_back_as_often_as_it_went_in() {
    for_each_input(WORDS, |input, rng| {
        let output = translate(input, Format::Text, &with_dictionary("de"), |part| {
            garble(rng, part)
        })
        .text;
        for kept in ["{n}", "🎉", "東", "²", "\\", "`"] {
            assert_eq!(
                output.matches(kept).count(),
                input.matches(kept).count(),
                "{input:?} gave {output:?}"
            );
        }
    });
}

/// The elements that a browser builds from `html`, each with its attributes' names, sorted.
/// It repairs misnested formatting with a copy for each run of text, so those count once.
fn elements(html: &str) -> Vec<String> {
    let dom = html5ever::parse_document(RcDom::default(), Default::default())
        .one(format!("<body>{html}"));
    let mut pending: Vec<Handle> = vec![dom.document.clone()];
    let mut elements = Vec::new();
    while let Some(node) = pending.pop() {
        if let NodeData::Element { name, attrs, .. } = &node.data {
            let names: Vec<_> = attrs
                .borrow()
                .iter()
                .map(|attribute| attribute.name.local.to_string())
                .collect();
            elements.push(format!("{} {names:?}", name.local));
        }
        pending.extend(node.children.borrow().iter().cloned());
    }
    elements.sort();
    elements.dedup_by(|a, b| {
        a == b
            && ["a ", "b ", "i ", "u ", "code "]
                .iter()
                .any(|name| a.starts_with(name))
    });
    elements
}

#[test]
fn html_has_the_elements_of_its_input_and_no_others() {
    for_each_input(&format!("{WORDS}|{TAGS}|{TAGS}"), |input, rng| {
        let output = translate(input, Format::Html, &with_dictionary("de"), |part| {
            garble(rng, part)
        })
        .text;
        assert_eq!(
            elements(&output),
            elements(input),
            "{input:?} gave {output:?}"
        );
    });
}

/// Work that grew with the square of the size would never finish these.
#[test]
fn huge_runs_and_deep_nesting_come_back_whole() {
    const TIMES: usize = 100_000;
    for unit in ["a", "🎉", "{", "[a](", "\"", "1,", "\n", "- ", "`` ` "] {
        let input = unit.repeat(TIMES);
        assert!(echoed(&input, Format::Text) == input, "{unit:?}");
    }
    let nested = format!(
        "{}Hello there{}",
        "<div><b>".repeat(TIMES),
        "</b></div>".repeat(TIMES)
    );
    assert!(echoed(&nested, Format::Html) == nested);
}
