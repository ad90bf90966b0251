//! What one policy says about one request, given its params.
//!
//! Mirrors `apiserver/pkg/admission/plugin/policy/validating`: `validator.Validate`.

use crate::admission::evaluation::{Conditions, Expression, Fault, Inputs};
use crate::kinds::policy::expression::{Compiler, Purpose};
use crate::kinds::policy::spec::{PolicySpec, Validation};
use cel::{COST_BUDGET, Val};
use schema::rules::computed_message;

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
    Evaluated {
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
    pub fault: Fault,
}

impl Compiled {
    pub fn new(spec: &PolicySpec, release: api::Release) -> Self {
        let mut compiler = Compiler::new(release, spec.param_kind.is_some());
        let variables = Expression::variables(&spec.variables, &mut compiler);
        let mut validations = Vec::new();
        let mut messages = Vec::new();
        for validation in &spec.validations {
            validations.push(Expression::compile("", &validation.expression, Purpose::Condition, &compiler));
            messages.push(Expression::compile(
                "",
                &validation.message_expression,
                Purpose::Message,
                &compiler,
            ));
        }
        let mut annotations = Vec::new();
        for annotation in &spec.audit_annotations {
            annotations.push(Expression::compile(
                &annotation.key,
                &annotation.value_expression,
                Purpose::Annotation,
                &compiler,
            ));
        }
        let conditions = Expression::match_conditions(&spec.match_conditions, &compiler);
        Self { conditions, variables, validations, messages, annotations }
    }

    pub fn validate<'p>(&'p self, spec: &'p PolicySpec, inputs: Inputs) -> Verdict<'p> {
        let inputs = Inputs { variables: &self.variables, ..inputs };
        let evaluated = match inputs.match_conditions(&self.conditions) {
            Conditions::Fail(name) => return Verdict::Unmatched(name),
            Conditions::Error(message) => Err(message),
            Conditions::Hold => {
                self.failures(spec, inputs).and_then(|failures| Ok((failures, self.annotations(inputs)?)))
            }
        };
        let (failures, annotations) = evaluated.unwrap_or_else(|message| {
            (vec![Failure { index: 0, reason: None, fault: message.into() }], Vec::new())
        });
        Verdict::Evaluated { failures, annotations }
    }

    fn failures<'p>(&self, spec: &'p PolicySpec, inputs: Inputs) -> Result<Vec<Failure<'p>>, String> {
        let mut budget = COST_BUDGET;
        let results = inputs.evaluate(&self.validations, &mut budget)?;
        let messages = Inputs { store: None, ..inputs }.evaluate(&self.messages, &mut budget);
        let mut failures = Vec::new();
        for (index, (result, validation)) in results.into_iter().zip(&spec.validations).enumerate() {
            let (reason, fault) = match (result, &messages) {
                (Err(fault), _) => (None, fault),
                (_, Err(error)) => (None, format!("failed messageExpression: {error}").into()),
                (Ok(Val::Bool(true)), _) => continue,
                (Ok(_), Ok(messages)) => {
                    let computed =
                        messages.get(index).and_then(|message| computed_message(message.as_ref().ok()?));
                    let reason = validation.reason.as_deref().unwrap_or("Invalid");
                    (Some(reason), computed.unwrap_or_else(|| fixed_message(validation)).into())
                }
            };
            failures.push(Failure { index, reason, fault });
        }
        Ok(failures)
    }

    /// Those that are null or empty are left out.
    fn annotations(&self, inputs: Inputs) -> Result<Vec<Annotation<'_>>, String> {
        let mut budget = COST_BUDGET;
        let results = Inputs { store: None, ..inputs }.evaluate(&self.annotations, &mut budget)?;
        let mut annotations = Vec::new();
        for (annotation, result) in self.annotations.iter().zip(results) {
            let value = result.map_err(|fault| fault.message).map(|value| {
                let text = value.as_str().unwrap_or_default().trim();
                text[..text.floor_char_boundary(MAX_ANNOTATION_BYTES)].to_owned()
            });
            if value.as_deref() != Ok("") {
                annotations.push((annotation.name.as_str(), value));
            }
        }
        Ok(annotations)
    }
}

fn fixed_message(validation: &Validation) -> String {
    match validation.message.trim() {
        "" => format!("failed expression: {}", validation.expression.trim()),
        message => message.to_owned(),
    }
}
