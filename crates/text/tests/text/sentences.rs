use qhat_text::{Document, Error, Format, MAX_INPUT_BYTES, Setup};

use crate::support::{echoed, english_to, prepared, sentences, shown, table};

/// Each case is written with "¦" in place of the space between two sentences.
#[track_caller]
fn assert_splits(cases: &[&str]) {
    let cases: Vec<_> = cases.iter().map(|&case| (case, case)).collect();
    table(&cases, |case| {
        sentences(&case.replace('¦', " "), Format::Text).join("¦")
    });
}

#[test]
fn abbreviations_initials_and_decimals_end_no_sentence() {
    assert_splits(&[
        "Prof. Ng met Mr. and Mrs. Diaz.¦It cost approx. 3.5 million.",
        "J. R. R. Tolkien and John F. Baker wrote it.¦Few read it.",
        "See Fig. 3, p. 12 and No. 5, e.g. the red one.",
        "The U.S. Army is in St. Louis.",
        "She moved to the U.S.¦They stayed.",
        "We close at 5 p.m.¦Come early.",
        "We close at 5 p.m. on Friday.",
        "WE CLOSE AT 5 P.M. ON FRIDAY.",
        "Bring pens, paper, etc.¦Latecomers wait outside.",
        "Choose plan B.¦Nobody will mind.",
        "He said no.¦She left.",
    ]);
}

#[test]
fn quotations_and_asides_stay_with_their_sentence() {
    assert_splits(&[
        "\"Stop!\" he said.¦\"Why?\" Tom asked.",
        "She said, \"Go home.\"¦We went.",
        "It rained (again).¦(We stayed in.)¦Good.",
        "Well... perhaps.¦Wait...¦There it is.",
        "It is known.[1]¦Others differ.",
        "Run `cd ..; ls. Then` now.¦Read [Part 1. Basics](a.md) first.",
    ]);
}

#[test]
fn chat_is_split_without_capitals_or_stops() {
    assert_splits(&[
        "i am here.¦where are you?¦call me",
        "Thanks! 😊¦See you soon 👋¦Take care",
    ]);
}

#[test]
fn a_line_break_ends_a_sentence_unless_a_margin_made_it() {
    let cases = [
        (
            "Opening hours\nClosed on Sundays",
            "Opening hours | Closed on Sundays",
        ),
        ("milk\neggs\nfresh bread", "milk | eggs | fresh bread"),
        (
            "Dear Ann,\nthank you for the book.",
            "Dear Ann | Thank you for the book.",
        ),
        (
            "I would like to book\na table for two.",
            "I would like to book a table for two.",
        ),
        (
            "It rained. We met the new\nPrime Minister there.",
            "It rained. | We met the new Prime Minister there.",
        ),
        (
            "We first met in\r\nParis last year.",
            "We first met in Paris last year.",
        ),
        (
            "> This is what you\n> wrote last week.",
            "This is what you wrote last week.",
        ),
        (
            "- Remove the lid and\n  the foil.\n- Stir.",
            "Remove the lid and the foil. | Stir.",
        ),
        (
            "It is an inter-\nnational and well-\nknown firm.",
            "It is an international and well-known firm.",
        ),
        (
            "The talks will be led by our new director, Jane\nSmith, who starts in May.",
            "The talks will be led by our new director, Jane Smith, who starts in May.",
        ),
    ];
    table(&cases, |input| shown(input, Format::Text));
}

#[test]
fn markers_columns_and_code_blocks_are_layout() {
    let cases = [
        (
            "1. Open it.\n2) Close it.\n(a) Wait\n• Go\n- [x] Done",
            vec!["Open it.", "Close it.", "Wait", "Go", "Done"],
        ),
        ("## Set up\r\n\r\n\tRead on.  ", vec!["Set up", "Read on."]),
        (
            "| Name | Red apple |\nSize\tlarge",
            vec!["Name", "Red apple", "Size", "large"],
        ),
        (
            "Run this:\n```sh\nmake all\n```\nThen wait.",
            vec!["Run this:", "Then wait."],
        ),
        ("\u{FEFF} \n\u{A0}", vec![]),
    ];
    table(&cases, |input| sentences(input, Format::Text));
    table(&cases.map(|(input, _)| (input, input)), |input| {
        echoed(input, Format::Text)
    });
}

#[test]
fn a_line_is_one_sentence() {
    assert_eq!(
        sentences("  One. Two!\tThree \r", Format::Line),
        ["One. Two!\tThree"]
    );
}

#[test]
fn a_bom_crlf_and_decomposed_accents_read_like_clean_text() {
    let clean = shown("The café is open.\nZoë likes it.\n", Format::Text);
    assert_eq!(clean, "The café is open. | X1 likes it.");
    assert_eq!(
        shown(
            "\u{FEFF}The cafe\u{301} is open.\r\nZoe\u{308} likes it.\r\n",
            Format::Text
        ),
        clean
    );
}

#[test]
fn a_long_sentence_is_divided_at_its_clauses() {
    let input = "The ferry left the harbour before dawn, and the passengers slept on the upper deck; nobody saw the storm that was coming from the west.";
    let setup = Setup {
        max_tokens: 18,
        ..english_to("de")
    };
    assert_eq!(
        prepared(input, Format::Text, &setup)[0].parts(),
        [
            "The ferry left the harbour before dawn.",
            "And the passengers slept on the upper deck.",
            "Nobody saw the storm that was coming from the west."
        ]
    );
}

#[test]
fn input_past_the_limit_is_refused() {
    let error = Document::parse(" ".repeat(MAX_INPUT_BYTES + 1), Format::Text, "en").unwrap_err();
    assert_eq!(
        error,
        Error::TooLong {
            actual: MAX_INPUT_BYTES + 1,
            limit: MAX_INPUT_BYTES
        }
    );
}
