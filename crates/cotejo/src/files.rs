//! Reading and writing files: within limits, within the project, and never half-written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use cotejo_model::{Code, Diagnostic, Document, limits};
use cotejo_parser::Format;

/// A path as people and JSON see it, the same on every system.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

pub(crate) fn failure(action: &str, shown: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot {action} {shown}: {error}"))
}

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, shown: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        let file = File::open(path)?;
        let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        if length > limit {
            return Ok(None);
        }
        // A pipe has no length, so the limit also bounds the read itself.
        let mut bytes = Vec::with_capacity(length + 1);
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes).filter(|bytes| bytes.len() <= limit))
    };
    read()
        .map_err(|error| failure("read", shown, &error))?
        .ok_or_else(|| limits::exceeded(shown, limit, "bytes"))
}

/// Reads a file that is not a page, such as YAML or JSON.
pub fn read_text(path: &Path, shown: &str, limit: usize) -> Result<Document, Diagnostic> {
    Format::Text.decode(shown, &read(path, shown, limit)?)
}

/// Reads a page, and gives its format.
pub fn read_page(path: &Path) -> Result<(Format, Document), Diagnostic> {
    let shown = shown(path);
    let format = Format::of(&shown)?;
    Ok((
        format,
        format.decode(&shown, &read(path, &shown, limits::FILE_BYTES)?)?,
    ))
}

/// Replaces or creates a file that the user named, in one step.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    // A link, a pipe or a device is written through, not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|found| !found.is_file());
    let written = if is_special {
        fs::write(path, bytes)
    } else {
        write_through(&path.with_added_extension(&PARTIAL[1..]), path, bytes)
    };
    written.map_err(|error| failure("write", &shown(path), &error))
}

fn write_through(partial: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    // A leftover may be a link, which a write would follow.
    _ = fs::remove_file(partial);
    fs::write(partial, bytes)?;
    fs::rename(partial, path)
}

/// The files under a folder in order, without hidden entries, `node_modules`, or what links lead to. A file is itself.
pub fn walk(root: &Path) -> impl Iterator<Item = Result<PathBuf, Diagnostic>> + use<> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".")
                || entry.file_name() == "node_modules")
    };
    let by_name = |one: &walkdir::DirEntry, other: &walkdir::DirEntry| {
        one.path().as_os_str().cmp(other.path().as_os_str())
    };
    walkdir::WalkDir::new(root)
        .sort_by(by_name)
        .into_iter()
        .filter_entry(is_wanted)
        .filter_map(|entry| match entry {
            Ok(entry) if entry.depth() == 0 => {
                (!entry.path().is_dir()).then(|| Ok(entry.into_path()))
            }
            Ok(entry) => (entry.file_type().is_file()
                || (entry.path_is_symlink() && !entry.path().is_dir()))
            .then(|| Ok(entry.into_path())),
            Err(error) => {
                let shown = error.path().map(shown).unwrap_or_default();
                Some(Err(failure(
                    "read",
                    &shown,
                    &error
                        .into_io_error()
                        .unwrap_or_else(|| io::ErrorKind::Other.into()),
                )))
            }
        })
}

/// The pages under a folder, or the file itself.
pub fn pages(root: &Path) -> impl Iterator<Item = Result<PathBuf, Diagnostic>> {
    walk(root).filter(move |found| {
        found.as_ref().map_or(true, |path| {
            path.as_os_str() == root || Format::of(&path.to_string_lossy()).is_ok()
        })
    })
}

/// A project's folder. Every path that a project's own files name is resolved through it.
#[derive(Clone, Debug)]
pub struct Root(PathBuf);

/// Keeps other runs out of a project until it is dropped.
pub struct Lock(
    #[expect(dead_code, reason = "the lock lasts as long as the file is open")] Option<File>,
);

/// The name of a file or folder that is being written. One fixed name is enough under the lock, and a killed run's
/// leftover is then cleared by the next.
pub(crate) const PARTIAL: &str = ".cotejo-partial";

impl Root {
    /// Resolves a folder.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        folder
            .canonicalize()
            .map(Self)
            .map_err(|error| failure("open", &shown(folder), &error))
    }

    /// The real path of `relative`, unless that is outside the project, through `..` or through a symbolic link.
    pub fn resolve(&self, relative: &str) -> Result<PathBuf, Diagnostic> {
        let outside = || {
            Diagnostic::error(
                Code::OutsideProject,
                format!("{relative} leads outside the project"),
            )
            .help("copy the file into the project; neither a path nor a symbolic link may leave it")
        };
        let mut path = self.0.clone();
        for component in Path::new(relative).components() {
            match component {
                Component::Normal(name) => path.push(name),
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                Component::RootDir | Component::Prefix(_) => return Err(outside()),
            }
            if path.is_symlink() {
                path = path.canonicalize().map_err(|_| outside())?;
            }
        }
        if path.starts_with(&self.0) {
            Ok(path)
        } else {
            Err(outside())
        }
    }

    /// Whether the project has this file or folder.
    pub fn has(&self, relative: &str) -> bool {
        self.0.join(relative).symlink_metadata().is_ok()
    }

    /// Reads one of the project's files.
    pub fn read(&self, relative: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        let path = self.resolve(relative)?;
        // Opening a pipe would wait for ever.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(failure(
                "read",
                relative,
                &io::Error::other("it is not a plain file"),
            ));
        }
        read(&path, relative, limit)
    }

    /// Reads one of the project's files that is not a page.
    pub fn read_text(&self, relative: &str, limit: usize) -> Result<Document, Diagnostic> {
        Format::Text.decode(relative, &self.read(relative, limit)?)
    }

    /// The paths of the files under one of the project's folders, from that folder.
    pub(crate) fn list(&self, relative: &str) -> Result<Vec<String>, Diagnostic> {
        let folder = self.resolve(relative)?;
        let paths = folder.is_dir().then(|| walk(&folder)).into_iter().flatten();
        paths
            .map(|path| path.map(|path| shown(path.strip_prefix(&folder).unwrap_or(&path))))
            .collect()
    }

    /// Replaces or creates a file in one step.
    pub fn write(&self, relative: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let path = self.resolve(relative)?;
        write_through(&path.with_file_name(PARTIAL), &path, bytes)
            .map_err(|error| failure("write", relative, &error))
    }

    /// Waits until no other run is using the project.
    pub fn lock(&self) -> Result<Lock, Diagnostic> {
        // Where a folder can be locked, a run leaves no file behind.
        let file = if cfg!(unix) {
            File::open(&self.0)
        } else {
            File::create(self.0.join(".cotejo-lock"))
        };
        let file = file.map_err(|error| failure("lock", "the project", &error))?;
        match file.lock() {
            Ok(()) => Ok(Lock(Some(file))),
            Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Lock(None)),
            Err(error) => Err(failure("lock", "the project", &error)),
        }
    }
}
