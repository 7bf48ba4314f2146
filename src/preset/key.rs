//! What a key is: its type, default, range, unit and help.

use jiff::Timestamp;

/// How far from the origin a position may be along each axis.
pub(crate) const WORLD_RADIUS_M: f64 = 1e9;

/// Nearly three centuries, within which an f64 of seconds holds every microsecond.
pub(super) const MAX_TIME_S: f64 = 9e9;

pub(super) const fn number(default: f64, min: f64, max: f64) -> Kind {
    Kind::Number { default, min, max }
}

pub(super) const fn bearing(default: f64) -> Kind {
    number(default, -360.0, 360.0)
}

/// The longest list that a key may hold.
pub(crate) const MAX_LIST_LENGTH: usize = 4096;

/// One key's definition. Validation, `--set`, the panel and the reference page all read it.
#[derive(Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub unit: &'static str,
    #[cfg_attr(
        not(any(feature = "cli", test)),
        expect(dead_code, reason = "only the panel, the schema and the manual show help")
    )]
    pub help: &'static str,
}

/// A key's type, with its default and its range.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Number {
        default: f64,
        min: f64,
        max: f64,
    },
    Integer {
        default: i64,
        min: i64,
        max: i64,
    },
    Switch {
        default: bool,
    },
    /// The first option is the default.
    Choice(&'static [&'static str]),
    /// A choice with no default, which is empty until it is made.
    Required(&'static [&'static str]),
    Text,
    /// sRGB as `#rrggbb`, or empty for none.
    Color,
    Date {
        default: &'static str,
    },
    List {
        min: f64,
        max: f64,
    },
}

/// A value that has passed its key's checks.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Integer(i64),
    Switch(bool),
    Text(String),
    Date(Timestamp),
    List(Vec<f64>),
}

impl Key {
    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Integer { default, .. } => Value::Integer(default),
            Kind::Switch { default } => Value::Switch(default),
            Kind::Choice(options) => Value::Text(options[0].to_owned()),
            Kind::Text | Kind::Color | Kind::Required(_) => Value::Text(String::new()),
            Kind::Date { default } => Value::Date(default.parse().expect("a default date is valid")),
            Kind::List { .. } => Value::List(Vec::new()),
        }
    }

    /// What the key accepts, to follow "must be".
    pub fn accepts(&self) -> String {
        let range = |min: f64, max: f64| format!("from {min} to {max} {}", self.unit).trim_end().to_owned();
        match self.kind {
            Kind::Number { min, max, .. } => format!("a number {}", range(min, max)),
            Kind::Integer { min, max, .. } => format!("a whole number from {min} to {max}"),
            Kind::Switch { .. } => "true or false".to_owned(),
            Kind::Choice(options) | Kind::Required(options) => format!("one of {}", options.join(", ")),
            Kind::Text => "text in quotes".to_owned(),
            Kind::Color => "a colour in quotes, such as \"#1a6b8c\"".to_owned(),
            Kind::Date { default } => format!("a date and time with its zone, such as {default}"),
            Kind::List { min, max } => format!("a list of up to {MAX_LIST_LENGTH} numbers {}", range(min, max)),
        }
    }

    /// `written` as this key's value, unless it is of another type or out of range.
    pub fn check(&self, written: &toml_edit::Value) -> Option<Value> {
        match self.kind {
            Kind::Number { min, max, .. } => number_within(written, min, max).map(Value::Number),
            Kind::Integer { min, max, .. } => {
                written.as_integer().filter(|n| (min..=max).contains(n)).map(Value::Integer)
            }
            Kind::Switch { .. } => written.as_bool().map(Value::Switch),
            Kind::Choice(options) | Kind::Required(options) => {
                let text = written.as_str()?;
                options
                    .iter()
                    .find(|option| option.eq_ignore_ascii_case(text))
                    .map(|option| Value::Text((*option).to_owned()))
            }
            Kind::Text => written.as_str().map(|text| Value::Text(text.to_owned())),
            Kind::Color => {
                let text = written.as_str().filter(|text| text.is_empty() || color_of(text).is_some())?;
                Some(Value::Text(text.to_owned()))
            }
            Kind::Date { .. } => {
                let text =
                    written.as_str().map(str::to_owned).or_else(|| written.as_datetime().map(ToString::to_string))?;
                text.parse().ok().map(Value::Date)
            }
            Kind::List { min, max } => {
                let items = written.as_array().filter(|items| items.len() <= MAX_LIST_LENGTH)?;
                items.iter().map(|item| number_within(item, min, max)).collect::<Option<_>>().map(Value::List)
            }
        }
    }
}

/// Red, green and blue from `#rrggbb`. The `#` may be left out, as a shell would take it for a comment.
pub(crate) fn color_of(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some([red, green, blue])
}

fn number_within(written: &toml_edit::Value, min: f64, max: f64) -> Option<f64> {
    let number = written.as_float().or(written.as_integer().map(|whole| whole as f64))?;
    (min..=max).contains(&number).then_some(number)
}

/// As `--set` takes it.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Integer(whole) => write!(f, "{whole}"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Text(text) => write!(f, "{text}"),
            Self::Date(date) => write!(f, "{date}"),
            Self::List(numbers) => write!(f, "{numbers:?}"),
        }
    }
}

macro_rules! field_type {
    ($($variant:ident => $type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(inner: $type) -> Self {
                Self::$variant(inner)
            }
        }

        impl From<Value> for $type {
            fn from(value: Value) -> Self {
                match value {
                    Value::$variant(inner) => inner,
                    other => unreachable!("a field's type differs from its key's kind: {other:?}"),
                }
            }
        }
    )*};
}
field_type!(Number => f64, Integer => i64, Switch => bool, Text => String, Date => Timestamp, List => Vec<f64>);

/// The candidate that `typed` is a slip for, if any is near: the same but for a letter in three, or for its unit.
pub(crate) fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase().replace(['-', ' '], "_");
    fn stem(name: &str) -> &str {
        name.rsplit_once('_').map_or(name, |(stem, _)| stem)
    }
    let slips =
        |a: &str, b: &str| Some(strsim::damerau_levenshtein(a, b)).filter(|slips| 3 * slips <= a.len().min(b.len()));
    let distance = |candidate: &str| {
        let candidate = candidate.replace('-', "_");
        let unitless =
            [typed.as_str(), stem(&typed)].map(|typed| slips(typed, stem(&candidate)).map(|slips| slips + 1));
        let has_word = typed.len() > 3 && candidate.split('_').any(|word| word == typed);
        unitless.into_iter().chain([slips(&typed, &candidate), has_word.then_some(3)]).flatten().min()
    };
    // Comparing takes time in proportion to the length.
    let near = candidates.into_iter().filter(|_| typed.len() < 100).filter_map(|one| Some((distance(one)?, one)));
    near.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}
