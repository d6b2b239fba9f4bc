use qhat_text::{Document, Format, Prepared};

use crate::support::{between, prepared, table};

#[test]
fn each_language_ends_its_sentences_in_its_own_way() {
    let cases = [
        (
            "de",
            "Am 3. Mai kam Dr. Roth, d. h. zu spät.|Er war der 2.|Das war z. B. Pech.",
        ),
        ("de", "Sie rief: „Komm her.“|Er blieb.|„Warum?“ fragte sie."),
        (
            "fr",
            "Il a dit : « Je pars. »|M. Roux est resté !|« Pourquoi ? » demanda-t-elle.",
        ),
        ("es", "La Sra. Gil llegó ayer.|¿Dónde está?|¡No lo sé!"),
        (
            "ru",
            "Он живёт в г. Туле на ул. Мира.|Мы купили хлеб, сыр и т.д.|Это стоит 5 руб. за штуку.",
        ),
        ("fi", "Kokous on 5. toukokuuta.|Tuo esim. Matin kirja."),
        ("sv", "Vi besöker t.ex. Lund.|Sedan åker vi hem."),
        ("zh", "他说：“我走了。”|你呢？|价格是3.5元!|好。"),
        ("ja", "「行きます。」と彼は言った。|本当ですか？|はい。"),
        ("ar", "أين المحطة؟|إنها قريبة.|شكرا!"),
        ("hi", "वह घर गया।|मैं यहाँ हूँ।"),
    ];
    let cases = cases.map(|(language, marked)| ((language, marked), marked));
    table(&cases, |(language, marked)| {
        let gap = if ["zh", "ja"].contains(&language) {
            ""
        } else {
            " "
        };
        let input = marked.replace('|', gap);
        let document = Document::parse(input.clone(), Format::Text, language).unwrap();
        let sentences: Vec<_> = document.spans().map(|span| &input[span]).collect();
        sentences.join("|")
    });
}

#[test]
fn the_model_is_shown_the_words_and_only_literals_are_kept() {
    let cases = [
        (
            ("zh-en", "请访问example.com了解详情，好吗？"),
            "请访问X1了解详情,好吗?",
        ),
        (
            ("ja-en", "資料は{name}さんに送りました。"),
            "資料はX1さんに送りました。",
        ),
        (
            ("ko-en", "example.com에서 확인하세요."),
            "X1에서 확인하세요.",
        ),
        (("zh-en", "git是一个工具"), "git是一个工具"),
        (
            ("zh-en", "NBA和CBA和FIFA都来了。"),
            "NBA和CBA和FIFA都来了。",
        ),
        (
            ("ja-en", "１，２階は１２．５度です。"),
            "1,2階は12.5度です。",
        ),
        (("ar-en", "عندي ٢٥ كتابا."), "عندي 25 كتابا."),
        (("fa-en", "فردا می\u{200C}رویم."), "فردا می رویم."),
        (
            ("de-en", "Es gibt 1.000.000 Stück in rot/grün/blau."),
            "Es gibt 1.000.000 Stück in rot/grün/blau.",
        ),
        (
            ("de-en", "DER ZUG FÄHRT HEUTE NICHT."),
            "Der Zug fährt heute nicht.",
        ),
        (
            ("es-en", "CIERRE LA PUERTA Y LAS VENTANAS"),
            "Cierre la puerta y las ventanas",
        ),
        (("ru-en", "ЗАКРОЙТЕ ДВЕРЬ И ОКНА"), "Закройте дверь и окна"),
        (
            ("sv-fi", "Ta t.ex. tåget 5 am Main."),
            "Ta t.ex. tåget 5 am Main.",
        ),
        (
            (
                "zh-en",
                "我们明天早上八点在火车站门口集合然后一起坐车去山里\n看望住在那里的老朋友。",
            ),
            "我们明天早上八点在火车站门口集合然后一起坐车去山里看望住在那里的老朋友。",
        ),
    ];
    table(&cases, |(pair, input)| {
        let sentences = prepared(input, Format::Text, &between(pair));
        let parts: Vec<_> = sentences
            .iter()
            .flat_map(Prepared::parts)
            .cloned()
            .collect();
        parts.join(" | ")
    });
}

#[test]
fn only_the_sources_own_language_passes() {
    let samples = [
        ("en", "We are going to the beach with the children."),
        ("de", "Wir fahren morgen mit den Kindern ans Meer."),
        ("fr", "Nous allons à la plage avec les enfants."),
        ("es", "Hoy vamos a la playa con los niños y su abuela."),
        (
            "fi",
            "Me menemme tänään lasten kanssa rannalle, jos ei sada.",
        ),
        ("sv", "Vi åker till stranden med barnen och deras mormor."),
        ("ru", "Мы сегодня едем на море с детьми."),
        ("ar", "سنذهب اليوم إلى البحر مع الأطفال."),
        ("zho", "我们今天带孩子们去海边，你也来吗？"),
        ("ja", "今日は子どもたちと海に行きます。"),
    ];
    let pairs = samples.iter().flat_map(|&(source, _)| {
        samples.map(|(language, text)| {
            (
                (source, text),
                (language != source).then_some("wrong-language"),
            )
        })
    });
    table(&pairs.collect::<Vec<_>>(), |(source, text)| {
        let sentence = prepared(text, Format::Line, &between(&format!("{source}-it"))).remove(0);
        sentence.findings().first().map(|finding| finding.code)
    });
}

#[test]
fn what_a_language_allows_is_no_finding_before_decoding() {
    let cases = [
        (
            ("ru-en", "Компания Apple представила Apple Watch Ultra."),
            None,
        ),
        (("zh-en", "请打开Windows Update设置。"), None),
        (("ja-en", "東京都知事選挙結果発表"), None),
        (("fi-sv", "lakkaa salaa halkaa"), None),
        (("de-en", "Der Termin ist am 03.04.2024."), None),
        (("mul-en", "Nesër do të shkojmë në det."), None),
        (
            ("fr-en", "Le rendez-vous est le 03/04/2024."),
            Some("ambiguous-date"),
        ),
        (("fi-sv", "asdfgh sdfsdf jkljkl"), Some("gibberish")),
        (("ja-en", "𠮷田さんが来ました。"), Some("untranslated")),
    ];
    table(&cases, |(pair, text)| {
        let sentence = prepared(text, Format::Line, &between(pair)).remove(0);
        sentence.findings().first().map(|finding| finding.code)
    });
}
