use crd_playground_words::{Catalogue, say, translate};

thread_local! {
    static ENGLISH: Catalogue = Catalogue::new("en", "
rules = { $count ->
    [one] { $kind } has { $count } rule.
   *[other] { $kind } has { $count } rules.
}
stored = { $dry_run ->
    [true] Not stored.
   *[false] Stored.
}
");
}

#[test]
fn arguments_select_variants_and_come_out_as_they_went_in() {
    let kind = String::from("{ $count }");
    assert_eq!(say!("rules", count = 1, kind), "{ $count } has 1 rule.");
    assert_eq!(say!("rules", count = 0, kind = "Job"), "Job has 0 rules.");
    assert_eq!(say!("rules", count = u64::MAX, kind = "Job"), "Job has 18446744073709551615 rules.");
    assert_eq!(say!("stored", dry_run = true), "Not stored.");
}

#[test]
fn a_translation_has_its_own_plurals() {
    translate(
        "fr",
        "rules = { $kind } a { $count ->\n [one] { $count } règle.\n *[other] { $count } règles.\n}",
    );
    assert_eq!(say!("rules", count = 0, kind = "Job"), "Job a 0 règle.");
    assert_eq!(say!("rules", count = 2, kind = "Job"), "Job a 2 règles.");
    translate("en", "");
    assert_eq!(say!("rules", count = 0, kind = "Job"), "Job has 0 rules.");
}

#[test]
fn a_missing_or_broken_translation_falls_back_to_english() {
    for catalogue in ["", "stored = { $other }", "stored = {"] {
        translate("ja", &format!("rules = ルールは{{ $count }}個です。\n{catalogue}"));
        assert_eq!(say!("stored", dry_run = false), "Stored.");
        assert_eq!(say!("rules", count = 1, kind = "Job"), "ルールは1個です。");
    }
}
