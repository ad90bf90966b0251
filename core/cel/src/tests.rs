//! What the transcripts can't reach: the extended environment, our own limits, and deep trees.

use super::*;

fn outcome(environment: &Environment, source: &str) -> String {
    let evaluate = |program: Program| {
        program
            .evaluate(&Variables(&[]))
            .result
            .and_then(|value| value.to_json())
            .map_or_else(|error| error.to_string(), |json| json.to_string())
    };
    environment.compile(source).map_or_else(|error| error.to_string(), evaluate)
}

#[test]
fn the_extras_are_for_the_extended_environment_alone() {
    let cases = [
        ("cel.bind(a, 2, a * a)", "4"),
        ("[1, 'a', {'b': null}]", r#"[1,"a",{"b":null}]"#),
        ("base64.encode('hi') + string(base64.decode('IQ=='))", r#""aGk=!""#),
        ("{'a': 1, 'b': 2}.merge({'b': 3}).without('a')", r#"{"b":3}"#),
        ("[lists.range(3), [1]].flatten().sort().slice(1, 4)", "[1,1,2]"),
        ("[3, 1.5, 5, 1, 4u, 2, 0].sort()", "[0,1,1.5,2,3,4,5]"),
    ];
    for (source, json) in cases {
        assert_eq!(outcome(&Environment::extended(), source), json);
        assert!(
            outcome(&Environment::kubernetes(Default::default()), source).starts_with("compilation failed"),
            "{source}"
        );
    }
}

#[test]
fn time_zones_follow_their_history_and_then_their_rule() {
    let cases = [
        ("1975-07-01T12:00:00Z", "Europe/Paris", 13),
        ("1976-07-01T12:00:00Z", "Europe/Paris", 14),
        ("2040-03-25T00:59:59Z", "Europe/Paris", 1),
        ("2040-03-25T01:00:00Z", "Europe/Paris", 3),
        ("2040-01-01T00:00:00Z", "Australia/Sydney", 11),
        ("2040-01-01T00:00:00Z", "America/St_Johns", 20),
    ];
    for (time, zone, hour) in cases {
        let source = format!("timestamp('{time}').getHours('{zone}')");
        assert_eq!(
            outcome(&Environment::kubernetes(Default::default()), &source),
            hour.to_string(),
            "{source}"
        );
    }
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let nested = |open: &str, inside: &str, close: &str, depth| {
        [&open.repeat(depth), inside, &close.repeat(depth)].concat()
    };
    let cases = [
        (nested("(", "1 > 0", ")", 248), "true"),
        (nested("(", "1 > 0", ")", 249), "expression recursion limit exceeded: 250"),
        (nested("size(", &nested("[", "1", "]", 240), ")", 1), "1"),
        (nested("", "1", " + 1", 249) + " > 0", "true"),
        (nested("", "1", " + 1", 250) + " > 0", "max recursion depth exceeded"),
        (nested("!", "true", "", 50_000), "true"),
        (nested("", "false", " || false", 10_000), "false"),
        (nested("true && !(false || ", "true", ")", 240), "max recursion depth exceeded"),
        (nested("", "'", "a", 100_000), "size: 100001, limit 100000"),
        (nested("", "[1]", ".map(a, {a: a})", 40), "the types of the expression are nested too deeply"),
        (nested("", "[[1]]", ".map(a, a + a)", 40), "a value is too large or too deeply nested"),
        (nested("", "[1]", ".map(a, dyn([a, a]))", 40), "a value is too large or too deeply nested"),
        (nested("[1, 2, 3].all(a, ", "true", ")", 20), "actual cost limit exceeded"),
    ];
    for (source, ending) in cases {
        let outcome = outcome(&Environment::kubernetes(Default::default()), &source);
        assert!(outcome.ends_with(ending), "{source:.60} gave {outcome:.200}");
    }
}

#[test]
fn functions_are_offered_by_their_receiver() {
    let offered = |receiver: Option<&Type>, name: &str| {
        Environment::kubernetes(Default::default()).functions(receiver).contains(&name.into())
    };
    assert!(offered(Some(&Type::String), "startsWith") && !offered(Some(&Type::Int), "startsWith"));
    assert!(offered(Some(&Type::list(Type::Int)), "sum") && !offered(Some(&Type::list(Type::String)), "sum"));
    assert!(offered(None, "sets.contains") && !offered(None, "base64.encode"));
}
