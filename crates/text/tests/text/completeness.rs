use qhat_text::{Format, Verdict};

use crate::support::{answered, english_to, scripted, table, translate};

#[test]
fn a_translation_that_stops_at_an_ordinal_is_tried_again() {
    let script = [
        ("It must be paid by the 5th.", "Es muss bis zum 5."),
        (
            "It must be paid by the X1th.",
            "Es muss bis zum X1th bezahlt werden.",
        ),
        ("The party is on the 21st.", "Die Party ist am 21."),
        ("The party is on the X1th.", "Die Party ist am X1th."),
        (
            "The shop is shut until the 2nd.",
            "Der Laden ist bis zum 2.",
        ),
        (
            "The shop is shut until the X1th.",
            "Der Laden ist bis zum X1.",
        ),
    ];
    let cases = [
        (script[0].0, "Es muss bis zum 5. bezahlt werden."),
        (script[2].0, "Die Party ist am 21."),
        (script[4].0, "Der Laden ist bis zum 2. !cut-short"),
    ];
    table(&cases, |input| scripted(input, Format::Text, &script));
}

#[test]
fn only_a_dotted_ordinal_that_stays_last_is_flagged() {
    let cases = [
        (
            ("It is shut until the 5th.", "Es ist bis zum 5.", "de"),
            "Es ist bis zum 5. !cut-short",
        ),
        (
            ("The answer is 5.", "Die Antwort ist 5.", "de"),
            "Die Antwort ist 5.",
        ),
        (("Come on the 5th.", "Venez le 5.", "fr"), "Venez le 5."),
    ];
    table(&cases, |(input, output, target)| {
        answered(input, output, target)
    });
}

#[test]
fn a_line_that_loses_a_sentence_is_read_sentence_by_sentence() {
    let line = "Dr. Lee has received your letter. Thank you.";
    let script = [
        (line, "Dr. Lee hat Ihren Brief erhalten."),
        (
            "Dr. Lee has received your letter.",
            "Dr. Lee hat Ihren Brief erhalten.",
        ),
        ("Thank you.", "Danke."),
    ];
    assert_eq!(
        scripted(line, Format::Line, &script),
        "Dr. Lee hat Ihren Brief erhalten. Danke."
    );
}

#[test]
fn placeholders_without_a_number_keep_their_order_or_are_flagged() {
    let cases = [
        ("Send %s to %d now.", "Jetzt an %d %s senden. !span-moved"),
        ("Send {} to {} now.", "Jetzt an {} {} senden. !span-moved"),
        ("Send %1$s to %2$s now.", "Jetzt an %2$s %1$s senden."),
        ("Send {a} to {} now.", "Jetzt an {} {a} senden."),
    ];
    let swap = |part: &str| {
        let words: Vec<_> = part.split(' ').collect();
        format!("Jetzt an {} {} senden.", words[3], words[1])
    };
    table(&cases, |input| {
        translate(input, Format::Text, &english_to("de"), swap).report()
    });
    let script = [
        ("Send X1 to X2 now.", "Jetzt an X2 X1 senden."),
        ("Send ZX1 to ZX2 now.", "Jetzt ZX1 an ZX2 senden."),
    ];
    assert_eq!(
        scripted("Send %s to %@ now.", Format::Text, &script),
        "Jetzt %s an %@ senden."
    );
}

#[test]
fn an_invented_sentence_is_poor() {
    let invented =
        "Pour le moment, il n'y a pas de mesures à prendre pour assurer la sécurité des employés";
    let result = translate("Blue sky", Format::Text, &english_to("fr"), |_| {
        invented.to_owned()
    });
    let is_poor = |finding: &qhat_text::Finding| {
        (finding.code, finding.verdict) == ("too-long", Verdict::Poor)
    };
    assert!(result.findings.iter().any(is_poor));
}

#[test]
fn a_sentence_that_comes_back_unchanged_is_untranslated() {
    let input = "Downloaded {0:N2} MB of {1} MB.";
    assert_eq!(
        scripted(input, Format::Text, &[]),
        format!("{input} !untranslated")
    );
}
