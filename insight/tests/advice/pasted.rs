//! Line numbers are added to a text in the ways of web pages. One fix must bring the text back.

use crate::generate::Generator;
use crate::written::yaml;
use crate::{fixed, labels, problems, seeds};

#[test]
fn copied_line_numbers_go_with_one_fix() {
    let prefixes: [fn(usize) -> String; 9] = [
        |number| format!("{number}"),
        |number| format!("{number:02}"),
        |number| format!("{number:03} "),
        |number| format!("{number}  "),
        |number| format!("{number}\t"),
        |number| format!("{number:>4}  "),
        |number| format!("{number:<5}"),
        |number| format!("{number:>3} | "),
        |number| format!("{number}. "),
    ];
    for seed in seeds(12) {
        let mut generator = Generator::new(seed);
        let definition = generator.definition();
        let text = yaml(&mut generator, &definition).replacen("\nspec:", "\n\nspec:", 1);
        let first = generator.pick(&[1, 1, 8, 95]);
        let lines = || (first..).zip(text.split_inclusive('\n'));
        let mut forms =
            Vec::from(prefixes.map(|prefix| lines().map(|(number, line)| prefix(number) + line).collect()));
        for separator in ["\n", " \n", "\n\n", " "] {
            let column: String = lines().map(|(number, _)| format!("{number:>2}{separator}")).collect();
            forms.push(format!("{column}\n{text}"));
        }
        forms.push(lines().map(|(number, line)| format!("{number}\n{line}")).collect());
        for numbered in forms {
            let marks = problems(&numbered);
            assert_eq!(labels(&marks), ["line numbers"], "{numbered}");
            let mended = fixed(&numbered, &marks[0].fixes[0]);
            assert_eq!(text::yaml::parse(&mended).as_ref(), Ok(&definition), "{numbered}\n{mended}");
        }
    }
}
