//! The built-in profiles, with a workspace's changes laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::Error as _;

use super::environment::{Dependency, Profile};
use super::family::Family;
use crate::base::settings::{parse, scalar, size};
use crate::base::{Error, Result, Size, Url, suggestion};
use crate::source::Edition;

/// What one table says about a profile. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProfileChanges {
    extends: Option<String>,
    title: Option<String>,
    hosts: Vec<String>,
    base_url: Option<String>,
    #[serde(deserialize_with = "version")]
    rust: Option<String>,
    edition: Option<Edition>,
    flags: Option<Vec<String>>,
    cfgs: Option<Vec<String>>,
    #[serde(deserialize_with = "size")]
    stack: Option<Size>,
    #[serde(deserialize_with = "size")]
    source_limit: Option<Size>,
    #[serde(deserialize_with = "size")]
    memory_limit: Option<Size>,
    crates: BTreeMap<String, CrateEntry>,
    editor_crates: Option<Vec<String>>,
    languages: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "this is no crate; write a version in quotes, a table of version, package and features, or false"
)]
enum CrateEntry {
    /// `false` takes a crate away.
    Offered(bool),
    Version(String),
    Table {
        version: String,
        package: Option<String>,
        #[serde(default)]
        features: Vec<String>,
    },
}

fn version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = scalar(deserializer)?;
    let numbers = text.split('.').map(|part| part.parse::<u16>().ok()).collect::<Option<Vec<_>>>();
    match numbers.as_deref() {
        // The number 1.80 arrives as 1.8.
        Some([1, (10..)] | [1, _, _]) => Ok(Some(text)),
        _ => Err(D::Error::custom(format!(
            "`{text}` is not a Rust version; write one in quotes, like \"1.80.0\""
        ))),
    }
}

impl ProfileChanges {
    fn covers(&self, page: &Url) -> bool {
        self.hosts.iter().any(|host| page.is_on(host))
    }

    fn apply(&self, profile: &mut Profile) {
        fn set<T: Clone>(target: &mut T, value: &Option<T>) {
            value.iter().for_each(|value| target.clone_from(value));
        }
        set(&mut profile.title, &self.title);
        set(&mut profile.edition, &self.edition);
        set(&mut profile.flags, &self.flags);
        set(&mut profile.cfgs, &self.cfgs);
        set(&mut profile.editor_crates, &self.editor_crates);
        profile.languages.extend(self.languages.iter().map(|(name, id)| (name.to_lowercase(), id.clone())));
        profile.base_url = self.base_url.clone().or(profile.base_url.take());
        profile.rust = self.rust.clone().or(profile.rust.take());
        profile.stack = self.stack.or(profile.stack);
        profile.memory_limit = self.memory_limit.or(profile.memory_limit);
        profile.source_limit = self.source_limit.or(profile.source_limit);
        for (key, entry) in &self.crates {
            let name = key.replace('-', "_");
            let known = profile.crates.remove(&name);
            let package = known.as_ref().map_or(key, |known| &known.package).clone();
            let dependency = match entry.clone() {
                CrateEntry::Offered(offered) => known.filter(|_| offered),
                CrateEntry::Version(version) => Some(Dependency {
                    package,
                    version,
                    features: known.map(|known| known.features).unwrap_or_default(),
                }),
                CrateEntry::Table { version, package: own, features } => {
                    Some(Dependency { package: own.unwrap_or(package), version, features })
                }
            };
            profile.crates.extend(dependency.map(|dependency| (name, dependency)));
        }
    }
}

/// Letter case, dashes and spaces do not tell sites apart.
fn same_name(left: &str, right: &str) -> bool {
    let letters = |name: &'_ str| {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    letters(left) == letters(right)
}

impl Family {
    /// Each is read when it is first needed, since reading all would be felt in the shortest runs.
    fn built_in(self) -> &'static ProfileChanges {
        static READ: [OnceLock<ProfileChanges>; Family::ALL.len()] = [const { OnceLock::new() }; _];
        READ[self as usize].get_or_init(|| parse(self.settings()).expect("the built-in profiles are tested"))
    }

    /// The one that `page` belongs to, whatever a workspace says.
    pub(crate) fn at(page: &Url) -> Self {
        Self::ALL.iter().copied().find(|family| family.built_in().covers(page)).unwrap_or_default()
    }
}

/// Every profile that a workspace knows.
#[derive(Clone, Copy)]
pub(crate) struct Catalogue<'a> {
    /// The tables under `[profiles]` in `judge.toml`.
    pub(crate) own: &'a BTreeMap<String, ProfileChanges>,
}

impl<'a> Catalogue<'a> {
    /// Where there is no workspace, or where none may have a say.
    pub(crate) const BUILT_IN: Catalogue<'static> = Catalogue { own: &BTreeMap::new() };

    /// The workspace's own first, so that its hosts win.
    fn entries(self) -> impl Iterator<Item = (&'a str, &'a ProfileChanges)> {
        let built_in = Family::ALL.iter().map(|family| (family.as_str(), family.built_in()));
        self.own.iter().map(|(name, entry)| (name.as_str(), entry)).chain(built_in)
    }

    /// In alphabetical order, each once.
    fn names(self) -> impl Iterator<Item = &'a str> {
        self.entries().map(|(name, _)| name).collect::<BTreeSet<_>>().into_iter()
    }

    /// The site that a problem's address belongs to.
    pub(crate) fn site_of(self, url: &str) -> Option<&'a str> {
        let page = Url::lenient(url)?;
        self.entries().find(|(_, entry)| entry.covers(&page)).map(|(name, _)| name)
    }

    /// The profile of the site `name`, or the default one.
    pub(crate) fn profile(self, name: Option<&str>) -> Result<Profile> {
        self.resolve(name, self.own.len())
    }

    fn resolve(self, name: Option<&str>, steps_left: usize) -> Result<Profile> {
        let name = name.unwrap_or(Family::Default.as_str());
        let own = self.own.iter().find(|(known, _)| same_name(known, name));
        let built_in = Family::ALL.iter().find(|family| same_name(family.as_str(), name));
        let mut profile = match (built_in, own) {
            (Some(&family), _) => {
                let mut profile = Profile { name: family.as_str().to_owned(), family, ..Profile::default() };
                [Family::Default, family].into_iter().for_each(|layer| layer.built_in().apply(&mut profile));
                profile
            }
            (None, Some((name, entry))) if steps_left > 0 => {
                let base = self.resolve(entry.extends.as_deref(), steps_left - 1)?;
                Profile { name: name.clone(), title: name.clone(), ..base }
            }
            (None, Some(_)) => {
                return Err(Error::new(
                    format!("the profile `{name}` extends itself"),
                    "change `extends` in judge.toml",
                ));
            }
            (None, None) => {
                let known: Vec<&str> =
                    self.names().filter(|&name| name != Family::Default.as_str()).collect();
                let remedy = suggestion(name, known.iter().copied()).unwrap_or_else(|| {
                    format!(
                        "use one of {}, or describe it under [profiles.NAME] in judge.toml",
                        known.join(", ")
                    )
                });
                return Err(Error::new(format!("unknown site `{name}`"), remedy));
            }
        };
        own.into_iter().for_each(|(_, entry)| entry.apply(&mut profile));
        Ok(profile)
    }

    /// The names of the sites that offer a crate.
    pub(crate) fn sites_with(self, name: &str) -> Vec<&'a str> {
        let offers =
            |site: &&str| self.profile(Some(site)).is_ok_and(|profile| profile.crates.contains_key(name));
        self.names().filter(offers).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_workspace_changes_and_extends_the_built_in_profiles() {
        let own = parse(
            "[AtCoder]\nedition = 2021\ncrates = { rand = false, proconio = '=0.4.5' }
             [school]\nextends = 'atcoder'\nhosts = ['judge.test:81']\nrust = '1.70'
             [a]\nextends = 'b'\n[b]\nextends = 'a'",
        )
        .unwrap();
        let catalogue = Catalogue { own: &own };
        let school = catalogue.profile(catalogue.site_of("http://judge.test:81/p")).unwrap();
        assert_eq!(
            (school.family, school.edition, school.rust.as_deref()),
            (Family::AtCoder, Edition::E2021, Some("1.70"))
        );
        assert_eq!(school.crates.len(), 67);
        assert_eq!(
            school.crates["proconio"].manifest_entry(),
            ("proconio".into(), toml::toml! { version = "=0.4.5" features = ["derive"] }.into())
        );
        assert_eq!(catalogue.sites_with("rand"), ["cses", "leetcode"]);
        assert!(catalogue.profile(Some("a")).unwrap_err().to_string().contains("extends itself"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_site_is_told_by_its_host_alone(below in "([a-z0-9]{1,4}\\.){0,2}", rest in "(:443)?([/?#][a-z./@]{0,8})?") {
            let catalogue = Catalogue::BUILT_IN;
            prop_assert_eq!(catalogue.site_of(&format!("https://{below}Kattis.com{rest}")), Some("kattis"));
            for other in ["notkattis.com", "kattis.com.test", "kattis.com@x.test", "x.test/kattis.com"] {
                prop_assert_eq!(catalogue.site_of(&format!("https://{below}{other}{rest}")), None);
            }
        }
    }
}
