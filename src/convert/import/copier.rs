//! Copies a package's files, and none from outside its bounds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::{
    Cancel, Error, IoContext, LinkBounds, RealPath, Result, is_header, is_hidden, name_of, open_regular,
    relative, with_slashes,
};
use crate::formats::{ATTACHMENTS, Folder};
use crate::model::{Problem, Project};

/// Links to folders can make a small program seem endless.
const MOST_FILES: usize = 20_000;

pub(super) struct Copier<'a> {
    bounds: LinkBounds,
    /// The folders of the package's headers and of the cases that were made for it, without links.
    roots: Vec<PathBuf>,
    /// Where the package's programs find headers.
    header_folders: Vec<PathBuf>,
    cancel: &'a Cancel,
}

impl<'a> Copier<'a> {
    /// `home` is the project that `package` is copied into.
    pub(super) fn new(package: &Problem, home: &Project, cancel: &'a Cancel) -> Result<Self> {
        let is_own = |folder: &&PathBuf| !home.include_folders.contains(folder) && folder.is_dir();
        let header_folders: Vec<PathBuf> =
            package.project.include_folders.iter().filter(is_own).cloned().collect();
        let made = package.cases.made.iter().map(|made| &made.folder);
        let roots = header_folders.iter().chain(made);
        let roots = roots.map(|root| root.real_path().on("read", root)).collect::<Result<_>>()?;
        Ok(Self { bounds: LinkBounds::of(&package.folder)?, roots, header_folders, cancel })
    }

    /// Copies a file, or a folder without its hidden entries.
    pub(super) fn copy(&self, source: &Path, target: &Path) -> Result<()> {
        let visible = |entry: &walkdir::DirEntry| !is_hidden(entry.file_name());
        for (count, entry) in
            WalkDir::new(source).follow_links(true).into_iter().filter_entry(visible).enumerate()
        {
            self.cancel.check()?;
            if count == MOST_FILES {
                return Err(Error::at(
                    source,
                    format!("it holds more than {MOST_FILES} files"),
                    "remove some",
                ));
            }
            let entry = entry.map_err(io::Error::from).on("read", source)?;
            let path = entry.path();
            let real = path.real_path().on("read", path)?;
            if !self.roots.iter().any(|root| real.starts_with(root)) {
                self.bounds.check(path)?;
            }
            if !entry.file_type().is_dir() {
                let copy: PathBuf = target.iter().chain(path.strip_prefix(source).unwrap_or(path)).collect();
                fs::create_dir_all(copy.parent().unwrap_or(target))
                    .and_then(|()| io::copy(&mut open_regular(path)?, &mut File::create(&copy)?))
                    .on("copy", path)?;
            }
        }
        Ok(())
    }

    /// Copies the package's attachments. One that cannot be followed does not stop the import: a note names it.
    pub(super) fn attachments(&self, package: &Path, target: &Path) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for entry in WalkDir::new(package.join(ATTACHMENTS)).into_iter().flatten() {
            let (path, name) = (entry.path(), relative(entry.path(), package));
            if path.is_file() {
                self.copy(path, &target.join(name))?;
            } else if entry.path_is_symlink() && entry.depth() > 0 {
                notes.push(format!("{} is left out: it links to no file", with_slashes(name)));
            }
        }
        Ok(notes)
    }

    /// Copies a program, and if it is one file, the package's headers and those that lie beside it.
    pub(super) fn program(&self, source: &Path, target: &Path) -> Result<()> {
        self.copy(source, target)?;
        let is_header = |path: &PathBuf| is_header(path) && path.is_file();
        if let Some(folder) = source.parent().filter(|_| source.is_file()) {
            // Of two with one name, the compiler takes the one beside the source.
            let mut headers = BTreeMap::new();
            for folder in self.header_folders.iter().map(PathBuf::as_path).chain([folder]) {
                let found = Folder::read(folder)?;
                headers.extend(found.entries().filter(is_header).map(|header| (name_of(&header), header)));
            }
            for (name, header) in headers {
                self.header(&header, &target.with_file_name(name))?;
            }
            self.bring_down_headers(folder, target)?;
        }
        Ok(())
    }

    /// Copies a header, unless another program's is in its place.
    fn header(&self, source: &Path, target: &Path) -> Result<()> {
        let before = fs::read(target).ok();
        self.copy(source, target)?;
        if before.is_some_and(|before| fs::read(target).is_ok_and(|now| now != before)) {
            let cause =
                "another program has a different header of this name, and both would be in one folder";
            return Err(Error::at(source, cause, "rename one of them in the package"));
        }
        Ok(())
    }

    /// Puts beside the `copy` of a source from `folder` the headers that it includes from the folder above.
    fn bring_down_headers(&self, folder: &Path, copy: &Path) -> Result<()> {
        const FROM_ABOVE: &str = "#include \"../";
        let Ok(text) = fs::read_to_string(copy) else { return Ok(()) };
        let mut changed = text.clone();
        for (name, _) in text.lines().filter_map(|line| line.strip_prefix(FROM_ABOVE)?.split_once('"')) {
            let header = folder.join("..").join(name);
            if !name.contains('/') && header.is_file() && !folder.join(name).exists() {
                self.header(&header, &copy.with_file_name(name))?;
                changed = changed.replace(&format!("{FROM_ABOVE}{name}\""), &format!("#include \"{name}\""));
            }
        }
        if changed == text { Ok(()) } else { fs::write(copy, changed).on("write", copy) }
    }
}

/// With its dot, and empty for a folder.
pub(super) fn extension(path: &Path) -> String {
    path.extension().filter(|_| !path.is_dir()).map(|own| format!(".{}", own.display())).unwrap_or_default()
}
