//! The one writer of `problem.toml`.

use serde::Serialize;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut, Table, Value};

use super::settings::ProblemSettings;

pub(crate) struct SettingsWriter {
    keys: Table,
}

/// Lays values out as a person would.
struct HandLayout;

impl VisitMut for HandLayout {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        *item = match std::mem::take(item).into_table() {
            Ok(table) => Item::Table(table),
            Err(other) => other.into_array_of_tables().map_or_else(|other| other, Item::ArrayOfTables),
        };
        if let Some(table) = item.as_table_mut() {
            table.set_implicit(!table.is_empty());
        }
        visit_mut::visit_table_like_kv_mut(self, key, item);
    }

    /// Nobody should have to count the zeros of `0.000000001`, and `1e6` would be taken for a slip.
    fn visit_value_mut(&mut self, value: &mut Value) {
        match value.as_float() {
            Some(tiny) if tiny > 0.0 && tiny < 1e-4 => {
                *value = format!("{tiny:e}").parse().expect("it is a number")
            }
            Some(whole @ 10.0..1e15) if whole.fract() == 0.0 => *value = Value::from(whole as i64),
            _ => {}
        }
    }
}

impl SettingsWriter {
    /// A key whose value is `None` is left out.
    pub(crate) fn new(keys: &impl Serialize) -> Self {
        let mut document =
            toml_edit::ser::to_document(keys).expect("TOML can hold any text, number and list");
        HandLayout.visit_document_mut(&mut document);
        Self { keys: document.into_table() }
    }

    /// Takes out the keys whose values would be refused when the file is read, and gives their names.
    pub(crate) fn drop_refused(&mut self) -> Vec<String> {
        let mut refused = Vec::new();
        self.keys.retain(|key, item| {
            let is_sound = !item.is_value() || ProblemSettings::parse(&format!("{key} = {item}")).is_ok();
            refused.extend((!is_sound).then(|| key.to_owned()));
            is_sound
        });
        refused
    }

    /// Leaves only the keys that are wanted, and gives each as `key = value`.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        self.keys.retain(|key, _| is_wanted(key));
        self.keys.iter().map(|(key, item)| format!("{key} = {item}")).collect()
    }

    /// Puts a `comment` after the value of `key`, if it has one. Gives that value.
    pub(crate) fn comment(&mut self, key: &str, comment: &str) -> Option<String> {
        let value = self.keys.get_mut(key)?.as_value_mut()?;
        let text = value.to_string();
        value.decor_mut().set_suffix(format!("    # {comment}"));
        Some(text)
    }

    /// The text of `template` with these keys set. Its comments stay, except those that only show one of the keys.
    pub(crate) fn over(self, template: &str) -> String {
        let shows_key = |line: &&str| {
            let key = line.trim_start().strip_prefix('#').and_then(|comment| comment.split_once('='));
            key.is_some_and(|(key, _)| self.keys.contains_key(key.trim()))
        };
        let template: String = template.split_inclusive('\n').filter(|line| !shows_key(line)).collect();
        // A template that is broken is left for the first run to point out.
        let Ok(mut document) = template.parse::<DocumentMut>() else {
            return DocumentMut::from(self.keys).to_string() + &template;
        };
        for (key, item) in self.keys {
            document[key.as_str()] = item;
        }
        document.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_replace_the_template_s_own_and_no_others() {
        let keys = toml::toml! { name = "0.00001" tolerance = 1e-9 time_limit = "soon" };
        let mut writer = SettingsWriter::new(&keys);
        assert_eq!(writer.drop_refused(), ["time_limit"]);
        let template = "# Mine\nname = '''\nold'''\n[cases.a]\ntolerance = 0.5\n# tolerance = 1e-6\n";
        assert_eq!(
            writer.over(template),
            "# Mine\nname = \"0.00001\"\ntolerance = 1e-9\n[cases.a]\ntolerance = 0.5\n"
        );
    }
}
