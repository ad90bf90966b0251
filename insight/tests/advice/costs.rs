//! The limits are taken from a CRD with rules. The fix must bring it within budget, and agree with what is left.

use messages::editor::Mark;
use serde_json::{Value, json};
use text::json::ValueExt;

use crate::generate::{Generator, RULES, definition_with, text_with};
use crate::written::yaml;
use crate::{EMPTY, cluster_with, cluster_with_text, create, fixed, labels, problems, seeds};

const PATTERN: &str = "matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')";

fn costly_schema(generator: &mut Generator) -> Value {
    let string = json!({"type": "string", "minLength": generator.pick(&[0, 3]), "maxLength": 30});
    let list = |items: &Value, least: u8| json!({"type": "array", "minItems": least, "maxItems": 10, "items": items});
    let with_rule = |mut schema: Value, rule: &str| {
        schema[RULES] = json!([{"rule": rule}]);
        schema
    };
    let least = generator.pick(&[0, 1, 5]);
    match generator.0.u8(..6) {
        0 => with_rule(list(&string, least), &format!("self.all(x, x.{PATTERN})")),
        1 => list(&with_rule(string, &format!("self.{PATTERN}")), least),
        2 => with_rule(list(&json!({"type": "integer"}), least), "self.all(a, self.all(b, a + b >= 0))"),
        3 => list(&with_rule(list(&string, 0), "self.all(x, x.contains('a') || true)"), least),
        4 => {
            let map = json!({"type": "object", "maxProperties": 10, "additionalProperties": string});
            with_rule(map, &format!("self.all(key, self[key].{PATTERN})"))
        }
        _ => {
            let mut schema = list(&string, least);
            schema[RULES] = json!([{"rule": "true", "messageExpression": "self.map(x, x.lowerAscii()).size() > 1 ? 'a' : 'b'"}]);
            schema
        }
    }
}

/// Removes some upper limits, or makes them huge.
fn loosen(generator: &mut Generator, node: &mut Value) {
    for keyword in ["maxItems", "maxLength", "maxProperties"] {
        match generator.0.u8(..5) {
            _ if node.get(keyword).is_none() => {}
            0 => {}
            1 => node[keyword] = 1_000_000.into(),
            _ => drop(node.remove(keyword)),
        }
    }
    if let Some(fields) = node.as_object_mut() {
        for inner in fields.values_mut() {
            loosen(generator, inner);
        }
    }
}

fn first_with_fix(text: &str) -> Option<Mark> {
    problems(text).into_iter().find(|mark| !mark.fixes.is_empty())
}

#[test]
fn limits_bring_a_schema_within_budget() {
    let mut refused = 0;
    for seed in seeds(40) {
        let mut generator = Generator::new(seed);
        let mut spec = json!({"type": "object", "properties": {}});
        for index in 0..generator.pick(&[1, 1, 2, 3]) {
            spec["properties"][format!("field{index}")] = costly_schema(&mut generator);
        }
        let original = cluster_with(&definition_with(&spec)).unwrap();
        let sample = crd_playground_insight::sample(
            &original,
            "example.com/v1",
            "Thing",
            messages::query::Fullness::Full,
        )
        .unwrap();
        loosen(&mut generator, &mut spec);
        let mut text = yaml(&mut generator, &definition_with(&spec));
        refused += usize::from(!problems(&text).is_empty());
        while let Some(mark) = first_with_fix(&text) {
            let mended = fixed(&text, &mark.fixes[0]);
            assert!(problems(&mended).len() < problems(&text).len(), "seed {seed}: {mark:?}\n{text}");
            text = mended;
        }
        let cluster = cluster_with_text(&text);
        let object = text::yaml::parse(&sample.text).unwrap();
        create(&cluster, &object).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}\n{text}"));
    }
    assert!(refused >= 20, "{refused}");
}

#[test]
fn a_pattern_on_the_strings_of_a_list_names_both_limits() {
    let text = text_with(&format!(
        "type: array\nminItems: 5\nitems: {{type: string}}\n{RULES}:\n- rule: self.all(x, x.{PATTERN})"
    ));
    let mark = first_with_fix(&text).unwrap();
    assert!(
        mark.message.contains("`spec` has no `maxItems`")
            && mark.message.contains("`spec[]` has no `maxLength`")
    );
    let definition = text::yaml::parse(&fixed(&text, &mark.fixes[0])).unwrap();
    let list = &definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    assert!(
        list["maxItems"].as_i64() >= Some(100) && list["items"]["maxLength"].as_i64() >= Some(253),
        "{list}"
    );
    cluster_with(&definition).unwrap();
}

#[test]
fn an_exceeded_total_gets_fields_and_limits() {
    let field = format!("{{type: string, {RULES}: [{{rule: \"self.{PATTERN}\"}}]}}");
    let fields: String = (0..40).map(|index| format!("\n  field{index}: {field}")).collect();
    let text = text_with(&format!("type: object\nproperties:{fields}"));
    let marks = problems(&text);
    assert!(!labels(&marks).contains(&"too costly"), "{:?}", labels(&marks));
    let total = marks.iter().find(|mark| mark.label == "rules too costly in total").unwrap();
    assert!(total.message.contains("has no `maxLength`"), "{}", total.message);
    cluster_with_text(&fixed(&text, &total.fixes[0]));
}

#[test]
fn a_costly_message_gets_its_field_or_the_reason_why_none_helps() {
    let with_message = |message: &str| {
        let fields = "{names: {type: array, items: {type: string}}, size: {type: integer}}";
        text_with(&format!(
            "type: object\nproperties: {fields}\n{RULES}:\n- rule: 'true'\n  messageExpression: {message:?}"
        ))
    };
    let text = with_message("self.names.exists(x, x.contains('a')) ? 'a' : 'b'");
    let mark = first_with_fix(&text).unwrap();
    assert!(mark.message.contains("`spec.names` has no `maxItems`"), "{}", mark.message);
    cluster_with_text(&fixed(&text, &mark.fixes[0]));

    let marks = problems(&with_message("'size is ' + string(self.size)"));
    assert!(marks.iter().all(|mark| mark.fixes.is_empty()));
    assert!(marks.iter().any(|mark| mark.message.contains("`'%s'.format([value])`")), "{marks:?}");
    let advised = with_message("'size is %s'.format([self.size])");
    assert!(
        crd_playground_insight::check(&EMPTY, &[("a", &advised)], &["a"])[0]
            .marks
            .iter()
            .all(|mark| mark.server.is_empty())
    );
}
