//! The elements of `problem.xml`, with errors that give their lines.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::base::{Error, LinkBounds, RealPath, Result};

pub(super) const AFRESH: &str = "mend it, or download the package again";

pub(super) fn parse<'a>(text: &'a str, file: &Path) -> Result<Document<'a>> {
    Document::parse(text.trim_start()).map_err(|error| {
        Error::at(file, format!("it is not XML: {error}"), AFRESH).on_line(error.pos().row as usize)
    })
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) node: Node<'a, 'a>,
    pub(super) file: &'a Path,
}

impl<'a> Element<'a> {
    /// The elements at `path` below it, such as `tests/test`.
    pub(super) fn all(self, path: &str) -> Vec<Self> {
        let below = |nodes: Vec<Node<'a, 'a>>, name: &str| {
            nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(name)).collect()
        };
        path.split('/').fold(vec![self.node], below).into_iter().map(|node| Self { node, ..self }).collect()
    }

    pub(super) fn first(self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub(super) fn required(self, path: &str) -> Result<Self> {
        self.first(path).ok_or_else(|| self.fault(format!("<{}> has no <{path}>", self.name())))
    }

    fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// An empty attribute is as good as none.
    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// Its text as a whole number above zero.
    pub(super) fn amount(self) -> Result<u64> {
        let amount = u64::from_str(self.text()).ok().filter(|amount| (1..1 << 40).contains(amount));
        amount.ok_or_else(|| self.fault(format!("`{}` is no <{}>", self.text(), self.name())))
    }

    /// An attribute that names a file or a folder, without any folder above it.
    pub(super) fn plain_name(self, attribute: &str) -> Result<Option<&'a str>> {
        match self.attribute(attribute) {
            Some(name)
                if name.starts_with('.')
                    || name.len() > 200
                    || name.contains(|c: char| c.is_control() || "/\\".contains(c)) =>
            {
                Err(self.fault(format!("the {attribute} `{name}` cannot be the name of a file")))
            }
            name => Ok(name),
        }
    }

    /// The file that `path` names in the package. It need not exist.
    pub(super) fn within(self, path: &str) -> Result<PathBuf> {
        let (folder, path) = (self.file.parent().unwrap_or(self.file), path.replace('\\', "/"));
        let whole: PathBuf = folder.join(&path).components().collect();
        let descends = Path::new(&path)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let leaves = |real: PathBuf| {
            !real.starts_with(folder) && LinkBounds::of(folder).is_ok_and(|bounds| !bounds.hold(&real))
        };
        if !descends || whole.real_path().is_ok_and(leaves) {
            return Err(self
                .fault(format!("`{path}` lies outside the package"))
                .with_remedy("put a copy inside it"));
        }
        Ok(whole)
    }

    /// The file that its attribute `path` names.
    pub(super) fn path(self) -> Result<PathBuf> {
        self.within(
            self.attribute("path").ok_or_else(|| self.fault(format!("<{}> has no path", self.name())))?,
        )
    }

    /// The source of the program that it describes. The package's binaries are never run.
    pub(super) fn source(self) -> Result<PathBuf> {
        self.required("source")?.path()
    }

    pub(super) fn fault(self, cause: String) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        Error::at(self.file, cause, AFRESH).on_line(line as usize)
    }

    pub(super) fn unsupported(self, things: &str) -> Error {
        self.fault(format!("{things} are not supported, so nothing was judged"))
            .with_remedy("judge it on Polygon")
    }
}
