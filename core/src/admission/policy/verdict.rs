//! What one policy says about one request, given its params.

use serde_json::Value;

use crate::admission::evaluation::{Conditions, Expression, Inputs};
use crate::cel::{COST_BUDGET, Val};
use crate::kinds::policy::expression::{Compiler, Purpose};
use crate::schema::rules::computed_message;
use crate::text::json::ValueExt;

const MAX_ANNOTATION_BYTES: usize = 10 * 1024;

pub struct Compiled {
    conditions: Vec<Expression>,
    variables: Vec<Expression>,
    validations: Vec<Expression>,
    /// One for each validation. Where there is none, it is one that did not compile.
    messages: Vec<Expression>,
    annotations: Vec<Expression>,
}

pub enum Verdict<'p> {
    /// The name of the match condition that is false.
    Unmatched(&'p str),
    Judged {
        failures: Vec<Failure<'p>>,
        annotations: Vec<Annotation<'p>>,
    },
}

/// A key, with its value or the error in computing that.
type Annotation<'p> = (&'p str, Result<String, String>);

pub struct Failure<'p> {
    /// The place of the validation.
    pub index: usize,
    /// None for an error, over which `failurePolicy` decides.
    pub reason: Option<&'p str>,
    pub message: String,
}

impl Compiled {
    pub fn new(spec: &Value) -> Self {
        let mut compiler = Compiler::new(spec);
        let variables = spec["variables"].items().iter().zip(compiler.declare(&spec["variables"]));
        Self {
            variables: variables
                .map(|(variable, compiled)| Expression::new(variable, "expression", compiled))
                .collect(),
            conditions: Expression::all(
                &spec["matchConditions"],
                "expression",
                Purpose::Condition,
                &compiler,
            ),
            validations: Expression::all(&spec["validations"], "expression", Purpose::Condition, &compiler),
            messages: Expression::all(&spec["validations"], "messageExpression", Purpose::Message, &compiler),
            annotations: Expression::all(
                &spec["auditAnnotations"],
                "valueExpression",
                Purpose::Annotation,
                &compiler,
            ),
        }
    }

    pub fn judge<'p>(&'p self, spec: &'p Value, inputs: Inputs) -> Verdict<'p> {
        let inputs = Inputs { variables: &self.variables, ..inputs };
        let judged = match inputs.match_conditions(&self.conditions) {
            Conditions::Fail(name) => return Verdict::Unmatched(name),
            Conditions::Error(message) => Err(message),
            Conditions::Hold => {
                self.failures(spec, inputs).and_then(|failures| Ok((failures, self.annotations(inputs)?)))
            }
        };
        let (failures, annotations) =
            judged.unwrap_or_else(|message| (vec![Failure { index: 0, reason: None, message }], Vec::new()));
        Verdict::Judged { failures, annotations }
    }

    fn failures<'p>(&self, spec: &'p Value, inputs: Inputs) -> Result<Vec<Failure<'p>>, String> {
        let mut budget = COST_BUDGET;
        let results = inputs.evaluate(&self.validations, &mut budget)?;
        let messages = Inputs { store: None, ..inputs }.evaluate(&self.messages, &mut budget);
        let failure = |(index, result): (usize, Result<Val, String>)| {
            let validation: &'p Value = &spec["validations"][index];
            let (reason, message) = match (result, &messages) {
                (Err(error), _) => (None, error),
                (_, Err(error)) => (None, format!("failed messageExpression: {error}")),
                (Ok(Val::Bool(true)), _) => return None,
                (Ok(_), Ok(messages)) => {
                    let computed =
                        messages.get(index).and_then(|message| computed_message(message.as_ref().ok()?));
                    let message = computed.unwrap_or_else(|| match validation["message"].text().trim() {
                        "" => format!("failed expression: {}", validation["expression"].text().trim()),
                        message => message.to_owned(),
                    });
                    (Some(validation["reason"].as_str().unwrap_or("Invalid")), message)
                }
            };
            Some(Failure { index, reason, message })
        };
        Ok(results.into_iter().enumerate().filter_map(failure).collect())
    }

    /// Those that are null or empty are left out.
    fn annotations(&self, inputs: Inputs) -> Result<Vec<Annotation<'_>>, String> {
        let mut budget = COST_BUDGET;
        let results = Inputs { store: None, ..inputs }.evaluate(&self.annotations, &mut budget)?;
        let texts = results.into_iter().map(|result| {
            let text = result?.as_str().unwrap_or_default().trim().to_owned();
            Ok(text.get(..text.floor_char_boundary(MAX_ANNOTATION_BYTES)).unwrap_or_default().to_owned())
        });
        let named = self.annotations.iter().map(|annotation| annotation.name.as_str()).zip(texts);
        Ok(named.filter(|(_, text)| text.as_deref() != Ok("")).collect())
    }
}
