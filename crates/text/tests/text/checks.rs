use qhat_text::{Ending, Format, Output, Verdict};

use crate::support::{answered, english_to, prepared, scripted, table, translate};

/// Each translation must come back as it is, with no finding.
#[track_caller]
fn assert_passes(cases: &[(&str, &str, &str)]) {
    let cases: Vec<_> = cases.iter().map(|&case| (case, case.1)).collect();
    table(&cases, |(input, output, target)| {
        answered(input, output, target)
    });
}

fn codes((input, output): (&str, &str)) -> Vec<&'static str> {
    let findings = translate(input, Format::Line, &english_to("de"), |_| {
        output.to_owned()
    })
    .findings;
    findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_number_may_take_its_local_form() {
    assert_passes(&[
        (
            "It costs 1,250.50 dollars.",
            "Es kostet 1.250,50 Dollar.",
            "de",
        ),
        (
            "It costs 1,250.50 dollars.",
            "Il coûte 1 250,50 dollars.",
            "fr",
        ),
        (
            "Come at 5:30 pm or 9:00 am.",
            "Komm um 17.30 oder 9 Uhr.",
            "de",
        ),
        ("Come at 11 p.m. tonight.", "Venez à 23 h ce soir.", "fr"),
        (
            "We have 2 cats and 24 hens.",
            "Wir haben zwei Katzen und vierundzwanzig Hühner.",
            "de",
        ),
        ("We have twenty-one hens.", "Avem 21 de găini.", "ro"),
        (
            "In the 1990s it had 1.5 million.",
            "In den 90ern hatte es 1 500 000.",
            "de",
        ),
        ("Get version 2.5 of it.", "Hol dir Version 2.5 davon.", "de"),
    ]);
}

#[test]
fn wrong_separators_are_mended() {
    let cases = [
        (
            ("Pay £1,250.50 now.", "Zahle jetzt £1,250,50.", "de"),
            "Zahle jetzt £1.250,50.",
        ),
        (
            ("Pay 1,250 now.", "Payez 1,250 maintenant.", "fr"),
            "Payez 1 250 maintenant.",
        ),
        (
            ("Get 2.5 mg now.", "Luați 25 mg acum.", "ro"),
            "Luați 2,5 mg acum.",
        ),
        (
            ("Pay ₹1,500 now.", "Zahle jetzt X1.", "de"),
            "Zahle jetzt ₹1.500.",
        ),
    ];
    table(&cases, |(input, output, target)| {
        answered(input, output, target)
    });
}

#[test]
fn a_changed_lost_or_invented_number_is_found() {
    let cases = [
        (
            ("Get 15 drops.", "Nimm 50 Tropfen."),
            vec!["number-changed"],
        ),
        (
            ("Get 0.5 drops.", "Nimm 5 Tropfen."),
            vec!["number-changed"],
        ),
        (
            ("Come at 11 pm.", "Komm um 13 Uhr."),
            vec!["number-changed"],
        ),
        (
            ("It is -5 outside.", "Draußen sind es 5."),
            vec!["number-lost"],
        ),
        (
            ("Get 2 pills 2 times.", "Nimm öfter 2 Pillen."),
            vec!["number-lost"],
        ),
        (
            ("He is eighty-four.", "Er ist 24 Jahre alt."),
            vec!["number-changed"],
        ),
    ];
    table(&cases, codes);
}

#[test]
fn a_miscopied_long_number_goes_around_the_model() {
    let script = [
        ("We sold 12,345 units.", "Wir verkauften 12.354 Stück."),
        ("We sold 413 units.", "Wir verkauften 413 Stück."),
    ];
    assert_eq!(
        scripted("We sold 12,345 units.", Format::Text, &script),
        "Wir verkauften 12.345 Stück."
    );
}

#[test]
fn a_loop_is_cut_and_a_doubled_article_is_not() {
    assert_eq!(
        answered(
            "It is very good.",
            "Es ist sehr sehr sehr sehr sehr gut.",
            "de"
        ),
        "Es ist sehr gut. !repetition"
    );
    assert_passes(&[
        (
            "A woman who loves the city.",
            "Eine Frau, die die Stadt liebt.",
            "de",
        ),
        ("No, no, no, no!", "Nein, nein, nein, nein!", "de"),
    ]);
}

#[test]
fn an_output_of_the_wrong_size_or_language_is_found() {
    let cases = [
        (
            ("The museum opens late during summer.", "Das Museum."),
            vec!["too-short"],
        ),
        (
            (
                "Good night.",
                "Der Ausschuss hat auf seiner zweiten Tagung den Bericht angenommen.",
            ),
            vec!["too-long"],
        ),
        (
            (
                "It is a museum of modern art.",
                "Es ist ein Museum, the staff are very kind.",
            ),
            vec!["untranslated"],
        ),
        (
            ("Where is my bag?", "Where is my bag?"),
            vec!["untranslated"],
        ),
        (
            (
                "He said that the bridge has been closed today.",
                "Er sagte heute, dass die Brücke has been closed.",
            ),
            vec!["untranslated"],
        ),
    ];
    table(&cases, codes);
}

#[test]
fn names_and_shared_words_are_not_called_untranslated() {
    assert_passes(&[
        (
            "She heads the Bank of the Isle of Man.",
            "Sie leitet die Bank of the Isle of Man.",
            "de",
        ),
        ("An important question.", "Une question importante.", "fr"),
        ("Hotel", "Hotel", "de"),
    ]);
}

#[test]
fn a_label_gains_no_full_stop() {
    assert_eq!(
        answered("Enter your name", "Geben Sie Ihren Namen ein.", "de"),
        "Geben Sie Ihren Namen ein"
    );
}

#[test]
fn an_empty_output_leaves_the_source() {
    assert_eq!(answered("Good night.", "", "de"), "Good night. !too-short");
}

#[test]
fn a_dropped_clause_is_recovered_by_translating_the_clauses_apart() {
    let input = "The museum opens late in summer, but the garden closes before sunset.";
    let script = [
        (input, "Das Museum öffnet."),
        (
            "The museum opens late in summer.",
            "Das Museum öffnet im Sommer spät.",
        ),
        (
            "But the garden closes before sunset.",
            "Aber der Garten schließt vor Sonnenuntergang.",
        ),
    ];
    assert_eq!(
        scripted(input, Format::Text, &script),
        "Das Museum öffnet im Sommer spät, aber der Garten schließt vor Sonnenuntergang."
    );
}

#[test]
fn an_unfinished_output_is_poor() {
    let setup = english_to("de");
    let finding = |ending| {
        let output = Output {
            text: "Gute Nacht und".into(),
            ending,
        };
        let finding = prepared("Good night.", Format::Text, &setup)[0]
            .finish(&[output], &setup)
            .findings
            .remove(0);
        (finding.code, finding.verdict)
    };
    table(
        &[
            (Ending::LengthCap, ("length-cap", Verdict::Poor)),
            (Ending::Loop, ("repetition", Verdict::Poor)),
        ],
        finding,
    );
}

#[test]
fn findings_point_at_the_input() {
    let cases = [
        ("🎉 Cafe\u{301} 15 is near.", Format::Text),
        ("<p>&copy; Caf&eacute; <b>15</b> is near.", Format::Html),
    ];
    table(&cases.map(|case| (case, "15")), |(input, format)| {
        let findings = translate(input, format, &english_to("de"), |_| {
            "Café 16 liegt nah.".into()
        })
        .findings;
        &input[findings[0].span.clone().unwrap()]
    });
}
