use qhat_text::{Dictionary, Finding, Format};

use crate::support::{answered, prepared, table, translate, with_dictionary};

/// Each finding's code, with its words unless it is about all of them.
fn report(input: &str, findings: &[Finding]) -> String {
    let describe = |finding: &Finding| match &input[finding.span.clone().unwrap()] {
        words if words == input => finding.code.to_owned(),
        words => format!("{} {words}", finding.code),
    };
    Vec::from_iter(findings.iter().map(describe)).join(", ")
}

/// Each case is a source, a bar and a translation, with the report on them.
#[track_caller]
fn assert_reports(target: &str, cases: &[(&str, &str)]) {
    table(cases, |pair| {
        let (input, output) = pair.split_once(" | ").unwrap();
        let model = |_: &str| output.to_owned();
        let translated = translate(input, Format::Line, &with_dictionary(target), model);
        report(input, &translated.findings)
    });
}

fn screened(input: &str) -> Vec<Finding> {
    prepared(input, Format::Line, &with_dictionary("de"))[0]
        .findings()
        .to_vec()
}

#[test]
fn a_number_must_keep_its_unit_and_frequency() {
    assert_reports(
        "de",
        &[
            (
                "It is 5 miles away. | Es ist 5 km entfernt.",
                "quantity-changed 5 miles",
            ),
            ("It costs $20. | Es kostet 20 Euro.", "quantity-changed $20"),
            (
                "It cost 3 billion. | Es kostete 3 Billionen.",
                "quantity-changed 3 billion",
            ),
            (
                "Wait 2 days and 3 hours. | Warte 3 Tage und 2 Stunden.",
                "quantity-changed 2 days, quantity-changed 3 hours",
            ),
            (
                "Eat twice a day. | Iss dreimal am Tag.",
                "quantity-changed twice",
            ),
            (
                "I swim twice a week. | Ich schwimme zweimal.",
                "unit-lost a week",
            ),
            (
                "It is two miles. | Es sind zwei Kilometer.",
                "quantity-changed two miles",
            ),
            ("It weighs 40. | Es wiegt 40 kg.", "unit-invented"),
            (
                "We have two children. | Wir haben drei Kinder.",
                "number-lost two",
            ),
            (
                "It weighs 50 pounds. | Es wiegt 50 £.",
                "quantity-changed 50 pounds",
            ),
        ],
    );
    assert_reports(
        "ro",
        &[("He is 6 feet. | El are 6 metri.", "quantity-changed 6 feet")],
    );
}

#[test]
fn a_quantity_may_take_its_local_form() {
    assert_reports(
        "de",
        &[
            (
                "It costs $20 per night. | Es kostet 20 Dollar pro Nacht.",
                "",
            ),
            ("I eat three times a day. | Ich esse dreimal täglich.", ""),
            (
                "It is a two-hour flight. | Es ist ein zweistündiger Flug.",
                "",
            ),
            ("She is 84 years old. | Sie ist 84.", ""),
        ],
    );
    assert_reports(
        "fr",
        &[
            (
                "It lasts ninety minutes. | Il dure quatre-vingt-dix minutes.",
                "",
            ),
            (
                "He is seventy-seven years old. | Il a soixante-dix-sept ans.",
                "",
            ),
            (
                "It costs $3 billion. | Il coûte 3 milliards de dollars.",
                "",
            ),
        ],
    );
}

#[test]
fn a_month_or_weekday_may_neither_go_nor_come() {
    assert_reports(
        "de",
        &[
            (
                "We close on the 24th. | Wir schließen am 24. Juni.",
                "date-changed",
            ),
            (
                "We close on Monday. | Wir schließen am Dienstag.",
                "date-changed Monday",
            ),
            ("We close on June 24. | Wir schließen am 24. Juni.", ""),
        ],
    );
    assert_reports(
        "fr",
        &[(
            "We close on the 24th. | Nous fermons le 24 mai.",
            "date-changed",
        )],
    );
}

#[test]
fn a_negation_may_neither_go_nor_come() {
    assert_reports(
        "de",
        &[
            (
                "I don't eat meat. | Ich esse Fleisch.",
                "negation-lost don't",
            ),
            (
                "I want it without milk. | Ich will es mit Milch.",
                "negation-lost without",
            ),
            (
                "The door is open. | Die Tür ist nicht offen.",
                "negation-invented",
            ),
            ("I am unable to come. | Ich kann nicht kommen.", ""),
            ("It is not possible. | Es ist unmöglich.", ""),
            ("It is cold, isn't it? | Es ist kalt, oder?", ""),
        ],
    );
    assert_reports(
        "fr",
        &[
            (
                "I need a towel. | Je n'ai pas besoin d'une serviette.",
                "negation-invented",
            ),
            ("I only have water. | Je n'ai que de l'eau.", ""),
            ("I never eat meat. | Je ne mange jamais de viande.", ""),
        ],
    );
    assert_reports(
        "ro",
        &[
            ("I do not drink milk. | Beau lapte.", "negation-lost not"),
            ("I never drink milk. | Nu beau niciodată lapte.", ""),
        ],
    );
}

#[test]
fn a_key_word_must_arrive() {
    assert_reports(
        "de",
        &[
            ("I like oats. | Ich mag Äpfel.", "word-missing oats"),
            (
                "I like peanuts. | Ich mag Peanuts.",
                "word-untranslated peanuts",
            ),
            (
                "Do not stop reading. | Lesen Sie nicht.",
                "word-missing stop",
            ),
            (
                "Unlock the door. | Schließen Sie die Tür ab.",
                "word-missing Unlock",
            ),
            (
                "Turn off the light. | Mach das Licht an.",
                "word-missing off",
            ),
            (
                "Come before noon. | Komm nach dem Mittag.",
                "word-missing before",
            ),
            ("I like peanut butter. | Ich mag Erdnussbutter.", ""),
            (
                "It is possible. | Es ist unmöglich.",
                "word-missing possible",
            ),
            (
                "Stay unless I call. | Bleib, wenn ich anrufe.",
                "word-missing unless",
            ),
            (
                "I am unable to come. | Ich bin in der Lage zu kommen.",
                "word-missing unable",
            ),
            ("Come at noon. | Komm um 12 Uhr.", ""),
            ("The hotel is in Berlin. | Das Hotel ist in Berlin.", ""),
        ],
    );
    assert_reports(
        "fr",
        &[
            ("I like cheese. | J'aime le poisson.", "word-missing cheese"),
            ("Good morning. | Bonjour.", ""),
            ("Disconnect the cable. | Déconnectez le câble.", ""),
        ],
    );
    assert_reports(
        "ro",
        &[("I want water. | Vreau pâine.", "word-missing water")],
    );
}

#[test]
fn a_lone_word_with_several_senses_is_flagged() {
    assert_reports(
        "de",
        &[
            ("Spring | Frühling", "word-unclear"),
            ("Water | Wasser", ""),
        ],
    );
}

#[test]
fn a_typo_comes_with_its_suggestion() {
    let cases = [
        (
            "Do nto open it.",
            "“nto” may be a typo. Did you mean “not”?",
        ),
        (
            "Do now open it.",
            "“now” may be a typo. Did you mean “not”?",
        ),
        (
            "I donot agree.",
            "“donot” may be a typo. Did you mean “do not”?",
        ),
        (
            "I want a refnud.",
            "“refnud” may be a typo. Did you mean “refund”?",
        ),
        ("I gave oats to Jhon.", ""),
    ];
    table(&cases, |input| {
        String::from_iter(screened(input).into_iter().map(|found| found.message))
    });
}

#[test]
fn two_way_dates_and_risks_are_flagged_before_decoding() {
    let cases = [
        ("We leave on 03/04/2025.", "ambiguous-date 03/04/2025"),
        ("It is due 5/6.", "ambiguous-date 5/6"),
        ("We leave on 13/04/2025, 4/4/25 or 2025-03-04.", ""),
        ("Add 3/4 of it to version 1.2.10.", ""),
        ("I am allergic to cats.", "safety-critical allergic"),
        ("I can't eat eggs.", "safety-critical can't eat"),
        ("My son must not eat kiwi.", "safety-critical must not eat"),
        ("She cannot have milk.", "safety-critical milk"),
        ("Shrimp makes me sick.", "safety-critical Shrimp"),
        ("Is there celery in this?", "safety-critical celery"),
        ("I can't eat another bite.", ""),
        ("We have no eggs.", ""),
        ("Take two pills.", "safety-critical pills"),
        ("Does it contain nuts?", "safety-critical nuts"),
        ("My friend has collapsed.", "safety-critical collapsed"),
        ("The market collapsed.", ""),
        ("Take the second street.", ""),
        (
            "It leaves at seven forty-five.",
            "ambiguous-number seven forty-five",
        ),
        ("Bring two 25 cent coins.", ""),
    ];
    table(&cases, |input| report(input, &screened(input)));
}

#[test]
fn without_a_dictionary_its_checks_are_skipped() {
    assert_eq!(
        answered("I like oats.", "Ich mag Äpfel.", "de"),
        "Ich mag Äpfel."
    );
    assert!(Dictionary::new(b"oat 639 hafer\n".into()).is_none());
}

#[test]
fn french_miles_are_not_thousands() {
    assert_reports("fr", &[("It is two miles. | Il y a deux milles.", "")]);
}
