//! The schedules of CronJobs: five fields, or a name such as `@daily`. Times are in UTC.
//!
//! Mirrors `ParseStandard` and `SpecSchedule.Next` in github.com/robfig/cron/v3.

use super::time::{Civil, Time};
use super::{duration, strconv};

const MINUTE: i64 = 60;
const DAY: i64 = 86_400;

/// For each field its bounds, and the names of its values from the lower bound on.
const FIELDS: [(i64, i64, &[&str]); 5] = [
    (0, 59, &[]),
    (0, 23, &[]),
    (1, 31, &[]),
    (1, 12, &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]),
    (0, 6, &["sun", "mon", "tue", "wed", "thu", "fri", "sat"]),
];
/// In a field's set of values: it was written as `*`.
const ANY: u64 = 1 << 63;

#[derive(Debug)]
pub enum Schedule {
    /// The values of minute, hour, day, month and weekday, as bits.
    Calendar([u64; 5]),
    EverySeconds(i64),
}

impl Schedule {
    /// The error is that of the CronJob validation.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => {
                let period =
                    text.strip_prefix("@every ").ok_or_else(|| format!("unrecognized descriptor: {text}"))?;
                let nanos = duration::parse(period)
                    .map_err(|why| format!("failed to parse duration {text}: {why}"))?;
                return Ok(Self::EverySeconds((nanos / 1_000_000_000).max(1)));
            }
            fields => fields,
        };
        let fields: Vec<_> = text.split_whitespace().collect();
        if fields.len() != FIELDS.len() {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
        }
        let mut sets = [0; 5];
        for ((set, field), bounds) in sets.iter_mut().zip(fields).zip(FIELDS) {
            for range in field.split(',').filter(|range| !range.is_empty()) {
                *set |= parse_range(range, bounds)?;
            }
        }
        Ok(Self::Calendar(sets))
    }

    /// The first time after `time`, if there is one within five years.
    pub fn next(&self, time: Time) -> Option<Time> {
        let [minutes, hours, days, months, weekdays] = match self {
            Self::EverySeconds(period) => return Some(Time(time.seconds() * 1000).plus(period * 1000)),
            Self::Calendar(sets) => *sets,
        };
        let has = |set: u64, value: i64| set >> value & 1 == 1;
        let mut seconds = (time.seconds().div_euclid(MINUTE) + 1) * MINUTE;
        while seconds < time.seconds() + 5 * 366 * DAY {
            let civil = Civil::from_unix(seconds);
            let day = has(days, civil.day);
            let weekday = has(weekdays, civil.weekday());
            let is_due = if (days | weekdays) & ANY == 0 { day || weekday } else { day && weekday };
            if !is_due || !has(months, civil.month) {
                seconds = (seconds.div_euclid(DAY) + 1) * DAY;
            } else if has(hours, civil.hour) && has(minutes, civil.minute) {
                return Some(Time(seconds * 1000));
            } else {
                seconds += MINUTE;
            }
        }
        None
    }
}

fn parse_range(text: &str, (min, max, names): (i64, i64, &[&str])) -> Result<u64, String> {
    let number = |word: &str| match strconv::atoi(word) {
        Ok(number @ ..0) => Err(format!("negative number ({number}) not allowed: {word}")),
        result => result.map_err(|why| format!("failed to parse int from {word}: {why}")),
    };
    let value = |word: &str| match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        Some(index) => Ok(min + index as i64),
        None => number(word),
    };
    let (range, step) = text.split_once('/').map_or((text, None), |(range, step)| (range, Some(step)));
    let is_any = matches!(range.split('-').next(), Some("*" | "?"));
    let (start, end) = match range.split_once('-') {
        _ if is_any => (min, max),
        Some((_, end)) if end.contains('-') => return Err(format!("too many hyphens: {text}")),
        Some((start, end)) => (value(start)?, value(end)?),
        None => (value(range)?, if step.is_some() { max } else { value(range)? }),
    };
    if step.is_some_and(|step| step.contains('/')) {
        return Err(format!("too many slashes: {text}"));
    }
    let step = step.map_or(Ok(1), number)?;
    if start < min {
        return Err(format!("beginning of range ({start}) below minimum ({min}): {text}"));
    }
    if end > max {
        return Err(format!("end of range ({end}) above maximum ({max}): {text}"));
    }
    if start > end {
        return Err(format!("beginning of range ({start}) beyond end of range ({end}): {text}"));
    }
    if step == 0 {
        return Err(format!("step of range should be a positive number: {text}"));
    }
    let mut set = if is_any && step == 1 { ANY } else { 0 };
    for value in (start..=end).step_by(step.min(64) as usize) {
        set |= 1 << value;
    }
    Ok(set)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_next_time() {
        let friday = Time::parse("2027-01-01T10:07:30Z").unwrap();
        for (schedule, next) in [
            ("*/5 * * * *", Some("2027-01-01T10:10:00Z")),
            ("@daily", Some("2027-01-02T00:00:00Z")),
            ("0 2 15 * MON", Some("2027-01-04T02:00:00Z")),
            ("0 0 29 feb *", Some("2028-02-29T00:00:00Z")),
            ("@every 90s", Some("2027-01-01T10:09:00Z")),
            ("0 0 31 2 *", None),
        ] {
            let found = Schedule::parse(schedule).unwrap().next(friday);
            assert_eq!(found.map(|time| time.to_string()).as_deref(), next, "{schedule}");
        }
    }
}
