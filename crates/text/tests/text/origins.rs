use qhat_text::Format;

use crate::support::{english_to, prepared, table};

/// Each piece as the model sees it, then as it was written if that differs, starred if it is content.
fn traced(input: &str, format: Format) -> String {
    let setup = english_to("de");
    let sentence = prepared(input, format, &setup).remove(0);
    let mut pieces = Vec::new();
    for (part, origins) in sentence.parts().iter().zip(sentence.origins(&setup)) {
        for origin in origins.all() {
            let (shown, written) = (&part[origin.shown.clone()], &input[origin.span.clone()]);
            let star = if origin.is_content { "*" } else { "" };
            pieces.push(match shown == written {
                true => format!("{shown}{star}"),
                false => format!("{shown}={written}{star}"),
            });
        }
    }
    pieces.join(" ")
}

#[test]
fn what_the_model_reads_leads_back_to_what_was_written() {
    let cases = [
        (
            "Open https://a.example/b in the browser.",
            "Open* X1=https://a.example/b in the browser* .",
        ),
        (
            "CLOSE THE DOOR NOW",
            "Close=CLOSE* the=THE door=DOOR* now=NOW",
        ),
        (
            "i dont want eighty-four apples",
            "I=i don't=dont want* 84=eighty-four apples*",
        ),
    ];
    table(&cases, |input| traced(input, Format::Text));
}

#[test]
fn spans_hold_in_html_and_its_attributes() {
    assert_eq!(
        traced(
            r#"<p>The <b>caf&eacute;</b> has <img alt="green tea"> today.</p>"#,
            Format::Html
        ),
        r#"The café=caf&eacute;* has X1=<img alt="green tea"> today* . green* tea*"#
    );
}

#[test]
fn a_piece_of_a_word_finds_the_word_past_its_space() {
    let setup = english_to("de");
    let sentence = prepared("  An unbelievable day.", Format::Text, &setup).remove(0);
    let origins = sentence.origins(&setup).remove(0);
    let span = |shown| origins.of(shown).map(|origin| origin.span.clone());
    assert_eq!(span(2..5), Some(5..17));
    assert_eq!(span(11..15), Some(5..17));
    assert_eq!([span(2..3), span(40..41)], [None, None]);
}
