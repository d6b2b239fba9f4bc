use qhat_text::{Format, Setup};

use crate::support::{between, translate};

/// The report from a model that gives `answers` in turn, and then copies.
fn report(input: &str, format: Format, setup: &Setup, answers: &[&str]) -> String {
    let mut answers = answers.iter().copied();
    translate(input, format, setup, |part| {
        answers.next().unwrap_or(part).to_owned()
    })
    .report()
}

#[test]
fn sentences_are_spaced_as_the_target_spaces_them() {
    let (english, chinese) = (["Hello.", "Goodbye."], ["你好。", "再见。"]);
    for (pair, format, input, answers, expected) in [
        (
            "zh-en",
            Format::Text,
            "你好。再见。",
            english,
            "Hello. Goodbye.",
        ),
        (
            "zh-en",
            Format::Text,
            "你好。\n再见。",
            english,
            "Hello.\nGoodbye.",
        ),
        (
            "zh-en",
            Format::Html,
            "<b>你好。</b>再见。",
            english,
            "<b>Hello. </b>Goodbye.",
        ),
        (
            "zh-en",
            Format::Html,
            "<p>你好。</p><p>再见。</p>",
            english,
            "<p>Hello.</p><p>Goodbye.</p>",
        ),
        (
            "zh-en",
            Format::Html,
            "<img alt=\"你好。\" title=\"再见。\">",
            english,
            "<img alt=\"Hello.\" title=\"Goodbye.\">",
        ),
        (
            "zh-en",
            Format::Html,
            "<img alt=\"你好。\">再见。",
            english,
            "<img alt=\"Hello.\">Goodbye.",
        ),
        (
            "ja-zh",
            Format::Text,
            "こんにちは。さようなら。",
            chinese,
            "你好。再见。",
        ),
        (
            "en-zh",
            Format::Text,
            "Hello. Goodbye.",
            chinese,
            "你好。再见。",
        ),
        (
            "en-zh",
            Format::Text,
            "Hello\nGoodbye.",
            chinese,
            "你好\n再见。",
        ),
    ] {
        assert_eq!(report(input, format, &between(pair), &answers), expected);
    }
}

#[test]
fn clauses_that_were_translated_apart_are_joined_in_the_targets_way() {
    let short = |pair| Setup {
        max_tokens: 12,
        ..between(pair)
    };
    let (chinese, english) = (
        "今天的天气非常好，所以大家都出门了。",
        "The weather is fine today, so everyone has gone out.",
    );
    let answers = ["The weather is fine today.", "So everyone has gone out."];
    assert_eq!(
        report(chinese, Format::Text, &short("zh-en"), &answers),
        english
    );
    let answers = ["今天的天气非常好。", "所以大家都出门了。"];
    assert_eq!(
        report(english, Format::Text, &short("en-zh"), &answers),
        chinese
    );
}

#[test]
fn kept_text_and_markup_take_the_targets_spaces() {
    for (pair, format, input, answers, expected) in [
        (
            "zh-en",
            Format::Text,
            "请访问example.com了解详情。",
            &["Visit X1 for details."][..],
            "Visit example.com for details.",
        ),
        (
            "en-zh",
            Format::Text,
            "Visit example.com for details.",
            &["请访问X1了解详情。"],
            "请访问example.com了解详情。",
        ),
        (
            "en-ar",
            Format::Text,
            "Visit example.com for details.",
            &["زر X١ لمعرفة التفاصيل."],
            "زر example.com لمعرفة التفاصيل.",
        ),
        (
            "en-zh",
            Format::Text,
            "Do NOT open the door.",
            &["不要开门。"],
            "不要开门。",
        ),
        (
            "zh-en",
            Format::Html,
            "请<b>保存</b>文件。",
            &["Please save the file.", "save"],
            "Please <b>save</b> the file.",
        ),
        (
            "en-zh",
            Format::Html,
            "Please <b>save</b> the file.",
            &["请保存文件。", "保存"],
            "请<b>保存</b>文件。",
        ),
    ] {
        assert_eq!(report(input, format, &between(pair), answers), expected);
    }
}

#[test]
fn any_mix_of_scripts_gives_a_result_with_its_reasons_in_the_input() {
    let pieces: Vec<&str> =
        "你好|。|，|！|「|」|と|万|三|月|3|1.5|٢|٫|؟|سلام|\u{200C}|ที่|।|ПРИВЕТ|г.|„|“|»|İ|z. B.|\
        example.com|{n}|<b>|</b>|<p>|𠮷|18:45|the|.|,| | |\n"
            .split('|')
            .collect();
    let codes = ["zh", "ja", "ko", "ar", "th", "ru", "de", "en", "xx"];
    let mut random = fastrand::Rng::with_seed(1);
    let text = |random: &mut fastrand::Rng| -> String {
        (0..random.usize(..24))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect()
    };
    for _ in 0..1000 {
        let pair = [(); 2]
            .map(|()| codes[random.usize(..codes.len())])
            .join("-");
        let (input, format) = (
            text(&mut random),
            [Format::Text, Format::Html][random.usize(..2)],
        );
        let setup = Setup {
            max_tokens: 24,
            ..between(&pair)
        };
        let translated = translate(&input, format, &setup, |_| text(&mut random));
        for span in translated
            .findings
            .into_iter()
            .filter_map(|finding| finding.span)
        {
            assert!(input.get(span).is_some(), "{pair} {input:?}");
        }
    }
}
