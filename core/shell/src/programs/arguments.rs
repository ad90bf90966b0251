//! A program's arguments, sorted into options and operands as `getopt_long` does.

#[derive(Clone, Copy, PartialEq)]
pub struct Flag {
    letter: Option<char>,
    long: &'static str,
    /// How many values follow it.
    values: usize,
}

impl Flag {
    pub const fn new(letter: char, long: &'static str) -> Flag {
        Flag { letter: Some(letter), long, values: 0 }
    }

    pub const fn short(letter: char) -> Flag {
        Flag::new(letter, "")
    }

    pub const fn long(long: &'static str) -> Flag {
        Flag { letter: None, long, values: 0 }
    }

    pub const fn with_value(self) -> Flag {
        Flag { values: 1, ..self }
    }

    pub const fn with_two_values(self) -> Flag {
        Flag { values: 2, ..self }
    }

    /// `-n`, or `--arg` if it has no letter.
    pub fn label(&self) -> String {
        self.letter.map_or_else(|| format!("--{}", self.long), |letter| format!("-{letter}"))
    }
}

/// Of head and tail, for which `-5` stands for `-n 5`.
pub const LINE_COUNT: Flag = Flag::new('n', "lines").with_value();

#[derive(Default)]
pub struct Arguments<'a> {
    /// In the order given, once for each value.
    pub options: Vec<(Flag, &'a str)>,
    pub operands: Vec<&'a str>,
}

/// Where a program looks for its options.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Anywhere,
    /// The first operand ends them.
    First,
    /// The program reads its words itself.
    Nowhere,
}

impl<'a> Arguments<'a> {
    pub fn parse(words: &'a [String], known: &[Flag], order: Order) -> Result<Self, String> {
        let mut parsed = Self::default();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let unknown = || format!("the playground has no option {word}; see help");
            if order == Order::Nowhere || order == Order::First && !parsed.operands.is_empty() {
                parsed.operands.push(word);
            } else if word == "--" {
                parsed.operands.extend(words.by_ref());
            } else if let Some(long) = word.strip_prefix("--") {
                let (name, value) =
                    long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
                let flag =
                    known.iter().find(|flag| !name.is_empty() && flag.long == name).ok_or_else(unknown)?;
                parsed.add(*flag, &mut value.into_iter().chain(words.by_ref()))?;
            } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                if known.contains(&LINE_COUNT) && letters.parse::<usize>().is_ok() {
                    parsed.options.push((LINE_COUNT, letters));
                    continue;
                }
                let mut letters = letters.chars();
                while let Some(letter) = letters.next() {
                    let flag = known.iter().find(|flag| flag.letter == Some(letter)).ok_or_else(unknown)?;
                    let attached = Some(letters.as_str()).filter(|rest| !rest.is_empty());
                    parsed.add(*flag, &mut attached.into_iter().chain(words.by_ref()))?;
                    if flag.values > 0 {
                        break;
                    }
                }
            } else {
                parsed.operands.push(word);
            }
        }
        Ok(parsed)
    }

    fn add(&mut self, flag: Flag, values: &mut dyn Iterator<Item = &'a str>) -> Result<(), String> {
        if flag.values == 0 {
            self.options.push((flag, ""));
        }
        for _ in 0..flag.values {
            let value = values.next().ok_or_else(|| match flag.letter {
                Some(letter) => format!("option requires an argument -- '{letter}'"),
                None => format!("option '--{}' requires an argument", flag.long),
            })?;
            self.options.push((flag, value));
        }
        Ok(())
    }

    pub fn values(&self, flag: Flag) -> impl Iterator<Item = &'a str> {
        self.options.iter().filter(move |(given, _)| *given == flag).map(|(_, value)| *value)
    }

    pub fn value(&self, flag: Flag) -> Option<&'a str> {
        self.values(flag).last()
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.value(flag).is_some()
    }

    pub fn number(&self, flag: Flag) -> Result<Option<usize>, String> {
        self.value(flag).map(|text| text.parse().map_err(|_| format!("invalid number: '{text}'"))).transpose()
    }
}
