//! Instants on the cluster's clock, the calendar, and ages as kubectl prints them.
//!
//! Mirrors `Time` in k8s.io/apimachinery/pkg/apis/meta/v1, and `HumanDuration` in
//! k8s.io/apimachinery/pkg/util/duration.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::timestamp::{self, RFC3339};

/// Milliseconds since the Unix epoch. It displays as RFC 3339 in UTC, to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    pub fn parse(text: &str) -> Option<Self> {
        let parsed = timestamp::Timestamp::parse(text, RFC3339).ok()?;
        Some(Self(parsed.seconds * 1000 + i64::from(parsed.nanos / 1_000_000)))
    }

    #[must_use]
    pub fn plus(self, millis: i64) -> Self {
        Self(self.0.saturating_add(millis))
    }

    pub fn seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    /// As a `MicroTime`: with six decimals.
    pub fn micro(self) -> String {
        format!("{}.{:03}000Z", Civil::from_unix(self.seconds()), self.0.rem_euclid(1000))
    }

    /// The age of a timestamp, as in a table's `AGE` column.
    pub fn age_of(self, timestamp: &str) -> String {
        match Self::parse(timestamp) {
            Some(then) => human_duration(self.0.saturating_sub(then.0)),
            None => "<unknown>".into(),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Z", Civil::from_unix(self.seconds()))
    }
}

/// A date and time of day in the Gregorian calendar. It displays as `2006-01-02T15:04:05`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Civil {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
}

const DAY: i64 = 86_400;

/// The calendar repeats after this long, weekdays included. So jiff need only know one such cycle, although CEL reaches
/// years that it lacks.
pub const SECONDS_IN_400_YEARS: i64 = 146_097 * DAY;

impl Civil {
    pub fn from_unix(seconds: i64) -> Self {
        let cycles = seconds.div_euclid(SECONDS_IN_400_YEARS);
        let in_cycle = Timestamp::from_second(seconds.rem_euclid(SECONDS_IN_400_YEARS)).unwrap_or_default();
        let time = Offset::UTC.to_datetime(in_cycle);
        Self {
            year: i64::from(time.year()) + cycles * 400,
            month: time.month().into(),
            day: time.day().into(),
            hour: time.hour().into(),
            minute: time.minute().into(),
            second: time.second().into(),
        }
    }

    pub fn to_unix(self) -> i64 {
        let midnight = first_of_month(self.year, self.month).to_datetime(jiff::civil::Time::MIN);
        let month_start = Offset::UTC.to_timestamp(midnight).unwrap_or_default().as_second();
        let in_month = (self.day - 1) * DAY + self.hour * 3600 + self.minute * 60 + self.second;
        self.year.div_euclid(400) * SECONDS_IN_400_YEARS + month_start + in_month
    }

    /// Counts from Sunday, which is 0.
    pub fn weekday(self) -> i64 {
        let first = first_of_month(self.year, self.month).weekday().to_sunday_zero_offset();
        (i64::from(first) + self.day - 1) % 7
    }
}

impl fmt::Display for Civil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { year, month, day, hour, minute, second } = self;
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
    }
}

pub fn days_in_month(year: i64, month: i64) -> i64 {
    first_of_month(year, month).days_in_month().into()
}

/// In the first cycle of 400 years.
fn first_of_month(year: i64, month: i64) -> Date {
    Date::new(year.rem_euclid(400) as i16, month as i8, 1).unwrap_or_default()
}

/// A duration to two or three significant figures: `119s`, `3m20s`, `5h`, `2y30d`.
pub fn human_duration(millis: i64) -> String {
    type Unit = (i64, &'static str);
    const S: Unit = (1, "s");
    const M: Unit = (60, "m");
    const H: Unit = (3600, "h");
    const D: Unit = (DAY, "d");
    const Y: Unit = (365 * DAY, "y");
    let seconds = millis / 1000;
    let ((size, name), minor) = match seconds {
        ..-1 => return "<invalid>".into(),
        -1 => return "0s".into(),
        _ if seconds < 2 * M.0 => (S, None),
        _ if seconds < 10 * M.0 => (M, Some(S)),
        _ if seconds < 3 * H.0 => (M, None),
        _ if seconds < 8 * H.0 => (H, Some(M)),
        _ if seconds < 2 * D.0 => (H, None),
        _ if seconds < 8 * D.0 => (D, Some(H)),
        _ if seconds < 2 * Y.0 => (D, None),
        _ if seconds < 8 * Y.0 => (Y, Some(D)),
        _ => (Y, None),
    };
    match minor.map(|(minor_size, minor_name)| (seconds % size / minor_size, minor_name)) {
        Some((count @ 1.., minor_name)) => format!("{}{name}{count}{minor_name}", seconds / size),
        _ => format!("{}{name}", seconds / size),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timestamps_round_trip() {
        for text in
            ["0001-01-01T00:00:00Z", "1969-12-31T23:59:59Z", "2024-02-29T12:00:00Z", "9999-12-31T23:59:59Z"]
        {
            assert_eq!(Time::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(Time::parse("1970-01-01T01:00:01.5+01:00"), Some(Time(1500)));
        assert_eq!(Time::parse("2023-02-29T00:00:00Z"), None);
    }

    #[test]
    fn ages_run_from_seconds_to_years() {
        let cases = [(119, "119s"), (120, "2m"), (200, "3m20s"), (10_799, "179m"), (12_000, "3h20m")];
        for (seconds, age) in cases.into_iter().chain([(50 * 3600, "2d2h"), (760 * DAY, "2y30d")]) {
            assert_eq!(human_duration(seconds * 1000), age);
        }
    }
}
