//! Go's quirks as tables, and generated patterns against the `regex` crate.

use super::Regex;

#[test]
fn matches_as_go_does() {
    let cases: &[(&str, &str, &[&str])] = &[
        (r"\Qa.b\E+", "a.bb axb", &["a.bb"]),
        (r"[\w-.]+", "a-b.c é", &["a-b.c"]),
        ("a{,2}", "aa{,2}", &["a{,2}"]),
        ("^{a}$", "{a}", &["{a}"]),
        ("a{01}", "a{01}", &["a{01}"]),
        ("[a&&b]+", "a&b", &["a&b"]),
        ("[]a]+", "]a", &["]a"]),
        ("[[:^alpha:]]+", "ab12", &["12"]),
        (r"\p{Greek}+|\pN", "αβ 7 x", &["αβ", "7"]),
        (r"\P{^Lu}\p{letter}", "aÉß", &["Éß"]),
        ("(?i)k+|σ+", "kK\u{212a} Σςσ", &["kK\u{212a}", "Σςσ"]),
        (r"\101\x42\x{43}", "ABC", &["ABC"]),
        ("a*", "baac", &["", "aa", ""]),
        ("(?U)a+", "aa", &["a", "a"]),
        ("(?m)^b$", "a\nb\n", &["b"]),
        ("b$", "b\n", &[]),
    ];
    for &(pattern, text, expected) in cases {
        let regex = Regex::new(pattern).unwrap();
        assert_eq!(regex.find_all(text).collect::<Vec<_>>(), expected, "{pattern}");
        assert_eq!(regex.is_match(text), !expected.is_empty(), "{pattern}");
    }
}

#[test]
fn refuses_as_go_does() {
    for (pattern, expected) in [
        ("(?=a)", "invalid or unsupported Perl syntax: `(?=`"),
        ("(?i-)", "invalid or unsupported Perl syntax: `(?i-)`"),
        ("(?<!a)b", "invalid named capture: `(?<!a)b`"),
        (r"(a)\1", r"invalid escape sequence: `\1`"),
        (r"\u0041", r"invalid escape sequence: `\u`"),
        ("a**", "invalid nested repetition operator: `**`"),
        ("*a", "missing argument to repetition operator: `*`"),
        ("a{1001}", "invalid repeat count: `{1001}`"),
        ("(a{100}){11}", "invalid repeat count: `{11}`"),
        ("a{2,1}", "invalid repeat count: `{2,1}`"),
        ("x[a", "missing closing ]: `[a`"),
        ("[z-a]", "invalid character class range: `z-a`"),
        (r"\p{Foo}", r"invalid character class range: `\p{Foo}`"),
        ("(a", "missing closing ): `(a`"),
        ("a)", "unexpected ): `a)`"),
        ("a\\", "trailing backslash at end of expression: ``"),
    ] {
        assert_eq!(
            Regex::new(pattern).err().unwrap().to_string(),
            format!("error parsing regexp: {expected}")
        );
    }
}

#[test]
fn has_the_limits_of_go() {
    let problem = |pattern: String| Regex::new(&pattern).err().map(|error| error.problem);
    let nested = |depth| "(".repeat(depth) + "a" + &")".repeat(depth);
    assert_eq!(problem(nested(999)), None);
    assert_eq!(problem(nested(1000)), Some("expression nests too deeply"));
    assert_eq!(problem("a{1000}".repeat(3000)), None);
    assert_eq!(problem("a{1000}".repeat(4000)), Some("expression too large"));
}

#[test]
fn matches_when_the_automaton_overflows() {
    let regex = Regex::new("^a{600}b$").unwrap();
    assert!(regex.is_match(&("a".repeat(600) + "b")));
    assert!(!regex.is_match(&("a".repeat(601) + "b")));
}

#[test]
fn agrees_with_the_regex_crate() {
    const PIECES: &[&str] = &[
        "a", "b", "é", ".", "[ab]", "[^a]", "^", "$", "|", "(", "(", ")", ")", "a*", "b+?", ")*", ")+", ")?",
        "){1,2}",
    ];
    let mut seed = 1_u64;
    let mut text_of = |pieces: &[&str], most: u64| {
        let mut below = |bound: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % bound
        };
        (0..below(most)).map(|_| pieces[below(pieces.len() as u64) as usize]).collect::<String>()
    };
    let mut compared = 0;
    for _ in 0..4000 {
        let pattern = text_of(PIECES, 9);
        let ours = Regex::new(&pattern);
        let theirs = regex::Regex::new(&pattern);
        assert_eq!(ours.is_ok(), theirs.is_ok(), "{pattern}");
        let (Ok(ours), Ok(theirs)) = (ours, theirs) else { continue };
        for _ in 0..8 {
            let text = text_of(&["a", "b", "é", "\n"], 7);
            assert_eq!(
                ours.find(&text),
                theirs.find(&text).map(|found| found.as_str()),
                "{pattern} on {text:?}"
            );
            assert_eq!(ours.is_match(&text), theirs.is_match(&text), "{pattern} on {text:?}");
            compared += 1;
        }
    }
    assert!(compared > 5000);
}
