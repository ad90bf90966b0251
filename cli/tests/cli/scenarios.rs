//! `test`.

use crate::{Folder, jar};

fn scenario() -> String {
    format!(
        "-- a.yaml --\n{}-- terminal --\n$ kubectl apply -f crd.yaml -o name\n$ kubectl apply -f a.yaml\n",
        jar("a", "count: 7")
    )
}

#[test]
fn fails_with_a_diff_until_updated_and_names_the_untested_rule() {
    let folder = Folder::new();
    folder.write("a.txt", scenario());
    folder.expect(
        "$P test --with crd.yaml a.txt",
        1,
        &["a.txt:10: $ kubectl apply -f a.yaml", "+? 1", "2 commands, 2 not as expected"],
    );
    assert_eq!(folder.read("a.txt"), scenario());
    folder.expect("$P test --with crd.yaml --update .", 0, &["2 updated"]);
    assert!(folder.read("a.txt").ends_with("seven is unlucky\n? 1\n"));
    folder.expect(
        "$P test --with crd.yaml .",
        0,
        &["made fail (1 of 2):\n  jars.shop.example.com .spec.lid: self == oldSelf\n"],
    );
}

#[test]
fn updates_a_block_of_markdown_and_nothing_around_it() {
    let folder = Folder::new();
    let page = |output: &str| {
        format!(
            "# Title\r\n\r\n1. Say:\r\n   ```scenario\r\n   $ echo hi\r\n   | {output}\r\n   ```\r\nThe end"
        )
    };
    folder.write("page.md", page("ho"));
    folder.expect("$P test page.md", 1, &["page.md:5: $ echo hi"]);
    folder.expect("$P test --update page.md", 0, &[]);
    assert_eq!(folder.read("page.md"), page("hi"));
}

#[test]
fn a_scenario_saved_another_way_is_played_or_refused_with_the_cause() {
    let folder = Folder::new();
    let text = "$ echo é\n| é\n";
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, status, expected) in [
        (text.replace('\n', "\r\n").into_bytes(), 0, "1 command, 0 not"),
        (wide, 0, "1 command, 0 not"),
        (text.replace('\n', "\r").into_bytes(), 1, "bare CR"),
        (text.replace("$ ", "$\u{a0}").into_bytes(), 1, "U+00A0"),
    ] {
        folder.write("a.txt", bytes);
        folder.expect("$P test a.txt", status, &[expected]);
    }
}

#[test]
fn a_broken_file_stops_no_other_and_nothing_to_play_is_no_success() {
    let folder = Folder::new();
    folder.write("empty.md", "# Nothing\n");
    folder.expect("$P test .", 2, &["no scenario"]);
    folder.write("a.txt", "#! scenario 99\n");
    folder.write("b.txt", "$ echo hi\n| hi\n");
    folder.expect("$P test .", 1, &["a.txt: line 1", "ok      ./b.txt", "1 file could not be played"]);
}
