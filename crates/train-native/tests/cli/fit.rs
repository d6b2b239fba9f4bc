use std::fs;

use serde_json::Value;

use crate::support::{run_in, tiny_folder};
use crate::train::write_corpus;

const FIT: &str = "fit checkpoint --to de --src src --config run.toml --device cpu --out fitted";

#[test]
fn one_command_gives_a_checkpoint_a_predictor_and_a_report_with_none_of_the_corpus() {
    for (flags, labels, tested) in [
        (" --ref ref", "references", 20.into()),
        ("", "confidence", Value::Null),
    ] {
        let folder = tiny_folder();
        write_corpus(folder.path(), 240, 4);
        let fitted = run_in(&folder, &format!("{FIT}{flags}")).succeeds();
        assert!(fitted.stderr.contains("this will take about"));

        let out = folder.path().join("fitted");
        let json =
            |name| serde_json::from_slice::<Value>(&fs::read(out.join(name)).unwrap()).unwrap();
        assert_eq!(
            json("manifest.json")["targets"]["de"]["predictor"]["labels"],
            labels
        );
        assert_eq!(json("report.json")["sentences"], tested);
        let corpus = fs::read_to_string(folder.path().join("src")).unwrap();
        for entry in fs::read_dir(&out).unwrap() {
            let text =
                String::from_utf8_lossy(&fs::read(entry.unwrap().path()).unwrap()).into_owned();
            assert!(!text.contains(corpus.lines().next().unwrap()));
        }
        let result = run_in(&folder, "assess --model fitted --json tea\tplease").json();
        assert!(result["sentences"][0]["qHat"].as_f64().unwrap() > 0.0);
    }
}
