use std::fs;
use std::io::Write;

use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use super::CorpusArguments;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    corpus: CorpusArguments,
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The English and German pairs as "source=reference|…", or the error.
fn read(files: &[(&str, &[u8])], arguments: &str) -> String {
    let folder = TempDir::new().unwrap();
    let prefix = format!("{}/", folder.path().display());
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let arguments = arguments.split(' ').map(|word| match word.contains('.') {
        true => format!("{prefix}{word}"),
        false => word.to_owned(),
    });
    let command = Command::parse_from(["qhat".to_owned()].into_iter().chain(arguments));
    let pairs = command.corpus.corpus(["en", "de"]).and_then(|corpus| {
        let pairs = corpus.read()?;
        assert_eq!(corpus.read()?, pairs, "a second reading");
        Ok(pairs
            .into_iter()
            .map(|pair| pair.source + "=" + &pair.reference))
    });
    match pairs {
        Ok(pairs) => pairs.collect::<Vec<_>>().join("|"),
        Err(error) => format!("{error:#}").replace(&prefix, ""),
    }
}

fn aligned(sources: &[u8], references: &[u8]) -> String {
    read(
        &[("a.en", sources), ("a.de", references)],
        "--src a.en --ref a.de",
    )
}

fn tsv(text: &str) -> String {
    read(&[("a.tsv", text.as_bytes())], "--src a.tsv")
}

fn memory(units: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<tmx version=\"1.4\"><header/><body>\n{units}</body></tmx>")
}

fn unit(variants: &[(&str, &str)]) -> String {
    let variant = |(language, text): &(&str, &str)| {
        format!("<tuv xml:lang=\"{language}\"><note>No text</note><seg>{text}</seg></tuv>\n")
    };
    format!(
        "<tu>{}</tu>",
        variants.iter().map(variant).collect::<String>()
    )
}

fn tmx(bytes: impl AsRef<[u8]>) -> String {
    read(&[("a.tmx", bytes.as_ref())], "--src a.tmx")
}

const CLEAN: &str = "Good day=Guten Tag|Red wine=Rotwein";

#[test]
fn the_way_that_aligned_files_are_saved_changes_nothing() {
    let references = gzipped(b"Guten Tag\nAllein\nRotwein\n\n\n");
    assert_eq!(
        aligned("\u{feff}Good\rday\r\n \r\nRed wine".as_bytes(), &references),
        CLEAN
    );
}

#[test]
fn faults_of_aligned_files_name_the_file_and_the_place() {
    assert_eq!(
        aligned(b"a\nb\nc\nd\n", b"x\ny"),
        "a.en has 4 lines, but a.de has 2"
    );
    assert!(aligned(b"a\nb\n", b"x\nT\xfcr\n").starts_with("a.de is not UTF-8 text at line 2"));
    assert!(aligned(b"a\rb\rc\r", b"x\ry\rz\r").starts_with("the lines of a.en end in a bare CR"));
    assert!(aligned(b"a\n", &gzipped(b"x\n")[..12]).starts_with("cannot read a.de"));
    assert!(read(&[("a.en", b"a")], "--src a.en").starts_with("a.en has no references"));
}

#[test]
fn only_files_of_one_language_take_a_reference() {
    let table = gzipped(b"Good day\tGuten Tag");
    let files = [
        ("a.tsv.gz", &*table),
        ("b.en", b"Red wine"),
        ("b.de", b"Rotwein"),
    ];
    assert_eq!(read(&files, "--src a.tsv.gz b.en --ref b.de"), CLEAN);
    assert!(read(&files, "--src b.en b.en --ref b.de").starts_with("--src has 2 files"));
}

#[test]
fn the_columns_of_a_table_are_found_by_header_or_content() {
    for table in [
        "Good day\tGuten Tag\n\nAlone\t\nRed wine\tRotwein\t\n",
        "de-DE\tfr\ten_US\nGuten Tag\tBonjour\tGood day\nRotwein\tVin rouge\tRed wine",
        "Menu\t\n\nID\tEnglish\tGerman (AT)\n1\tGood day\tGuten Tag\n2\tRed wine\tRotwein",
        "target_text\tsource_text\nGuten Tag\tGood day\nRotwein\tRed wine",
        "k.1\thttp://a.example\tGood day\tGuten Tag\t0.9\nk.2\thttp://b.example\tRed wine\tRotwein\t1",
        "<SPEAKER ID=2>\nGood day\tGuten Tag\nRed wine\tRotwein",
    ] {
        assert_eq!(tsv(table), CLEAN, "{table:?}");
    }
}

#[test]
fn the_words_of_a_table_without_a_header_show_which_column_is_the_source() {
    let table = "Wir sind heute nicht hier\tWe are not here today";
    assert_eq!(
        tsv(table),
        "We are not here today=Wir sind heute nicht hier"
    );
}

#[test]
fn a_table_that_reads_two_ways_is_refused_until_its_columns_are_named() {
    let three = "Good day\tBon jour\tGuten Tag\nRed wine\tVin rouge\tRotwein";
    for (table, cause) in [
        (three, "a.tsv has 3 columns, and no header says which"),
        (
            "en\tfr\nYes\tOui",
            "the header of a.tsv, at line 1, has no column for de",
        ),
        (
            "a\tb\nc\td\ne\tf\tg",
            "line 3 of a.tsv has 3 columns, but others have 2",
        ),
        ("Yes,Ja\nNo,Nein", "a.tsv has no tabs"),
    ] {
        assert!(tsv(table).starts_with(cause), "{}", tsv(table));
    }
    let files = [("a.tsv", three.as_bytes())];
    assert_eq!(read(&files, "--src a.tsv --columns 1,3"), CLEAN);
    assert!(read(&files, "--src a.tsv --columns 1,4").ends_with("no column 4"));
}

#[test]
fn quotation_marks_are_text_unless_a_spreadsheet_wrote_them() {
    for (table, pairs) in [
        (
            "\"Say \"\"hi\"\"\"\t\"Sag\nhallo\"\nNo\tNein",
            "Say \"hi\"=Sag hallo|No=Nein",
        ),
        ("\"Yes, sir\"\tJawohl\nNo\tNein", "Yes, sir=Jawohl|No=Nein"),
        ("\"Yes\"\t\"Ja\"\n\"No\"\t\"Nein\"", "Yes=Ja|No=Nein"),
        ("\"Yes\"\t\"Ja\"\nNo\tNein", "\"Yes\"=\"Ja\"|No=Nein"),
        ("\"Yes.\tJa.\nNo.\"\tNein.", "\"Yes.=Ja.|No.\"=Nein."),
        (
            "\"Yes, sir\"\tJawohl\nSay \"no\"\tNein",
            "\"Yes, sir\"=Jawohl|Say \"no\"=Nein",
        ),
    ] {
        assert_eq!(tsv(table), pairs);
    }
}

#[test]
fn a_memory_gives_its_pairs_in_any_order_region_and_encoding() {
    let units = [
        unit(&[
            ("fr", "Bonjour"),
            ("DE-de", "Guten Tag"),
            ("en-US", "Good\n  day"),
        ]),
        unit(&[("en", "Alone")]),
        unit(&[("en", "Red wine"), ("de-CH", "Roter"), ("de", "Rotwein")]),
    ];
    let text = memory(&units.concat());
    let wide = format!("\u{feff}{text}");
    let utf16: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old = text.replace("xml:lang", "lang");
    for bytes in [
        text.as_bytes(),
        wide.as_bytes(),
        &utf16,
        &gzipped(&utf16),
        old.as_bytes(),
    ] {
        assert_eq!(tmx(bytes), CLEAN);
    }
}

#[test]
fn inline_markup_leaves_only_its_text() {
    let english = "<bpt i=\"1\">&lt;b></bpt>Fish<ept i=\"1\">&lt;/b></ept> &amp; <hi>chips</hi><ph>&lt;br/></ph>now";
    let german =
        "F&#252;r <ph x=\"1\"/> <![CDATA[<alle>]]><ph>&lt;img alt=\"<sub>Bild</sub>\"></ph>.";
    let text = memory(&unit(&[("en", english), ("de", german)]));
    assert_eq!(tmx(text), "Fish & chips now=Für <alle>.");
}

#[test]
fn faults_of_a_memory_name_their_cause() {
    let french = memory(&unit(&[("en", "Yes"), ("fr-FR", "Oui")]));
    assert_eq!(
        tmx(&french),
        "a.tmx has no unit in both en and de; its languages are en, fr-FR"
    );
    let text = memory(&unit(&[("en", "Door"), ("de", "T#r")]));
    assert!(tmx(text.replace("</body></tmx>", "")).contains("cut short"));
    let latin: Vec<u8> = text
        .bytes()
        .map(|byte| if byte == b'#' { 0xfc } else { byte })
        .collect();
    for (bytes, cause) in [
        (latin, "UTF-8"),
        (text.replace('#', "&uuml;").into(), "uuml"),
    ] {
        let error = tmx(bytes);
        assert!(
            error.starts_with("cannot read a.tmx at line 4") && error.contains(cause),
            "{error}"
        );
    }
}
