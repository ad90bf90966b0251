//! A text that a pattern is likely to match, for sample objects.

use super::class::Class;
use super::parse::{Syntax, Token};

/// A repetition adds no more than this.
const MAX_EXAMPLE_BYTES: usize = 1 << 16;

impl Syntax {
    pub fn example(&self, repeat: usize) -> String {
        let mut texts: Vec<String> = Vec::new();
        for &token in &self.tokens {
            let mut operands = |count| texts.split_off(texts.len().saturating_sub(count));
            let text = match token {
                Token::Char(c) => char::from_u32(c).into_iter().collect(),
                Token::Class(index) => {
                    self.classes.get(index as usize).and_then(Class::example).into_iter().collect()
                }
                Token::Look(_) => String::new(),
                Token::Concat(count) => operands(count).concat(),
                Token::Alternate(count) => {
                    operands(count).into_iter().find(|text| !text.is_empty()).unwrap_or_default()
                }
                Token::Repeat { min, max, .. } => {
                    let operand = operands(1).concat();
                    let wanted = repeat.min(MAX_EXAMPLE_BYTES / operand.len().max(1));
                    operand.repeat(wanted.max(min as usize).min(max.map_or(usize::MAX, |max| max as usize)))
                }
            };
            texts.push(text);
        }
        texts.concat()
    }
}
