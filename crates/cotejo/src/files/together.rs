//! Writes several files so that either all of them change or none does.
//!
//! The new files are first written under [`STAGED`], in the project's own layout. Renaming that
//! folder to [`PENDING`] is the moment of decision. The files are then moved into place one by one.
//! So after a kill or a full disk, the next run deletes the first folder or empties the second.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cotejo_model::{Code, Diagnostic};
use walkdir::WalkDir;

use super::{Root, create_folder_of, create_in_place_of, failure, shown};

// Both lie in `docs-src/`, which may be a mount of its own, since a rename cannot cross mounts.
const STAGED: &str = "docs-src/.cotejo-staged";
const PENDING: &str = "docs-src/.cotejo-pending";

impl Root {
    /// Replaces or creates these files, all or none. A replaced file keeps its mode.
    ///
    /// The paths are from the project's folder, and the caller holds the [lock](Root::lock).
    pub fn write_all(
        &self,
        files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    ) -> Result<(), Diagnostic> {
        if files.is_empty() {
            return Ok(());
        }

        if let Err(refusal) = self.stage_all(files) {
            self.discard_staged();
            return Err(refusal);
        }
        self.move_into_place(&self.pending_files()?)
    }

    /// Whether a write was decided, and has not been finished.
    pub(super) fn has_pending_files(&self) -> bool {
        self.own_folder(PENDING).is_some()
    }

    /// Undoes a write that was not yet decided, and finishes one that was.
    pub(super) fn recover(&self) -> Result<(), Diagnostic> {
        self.discard_staged();

        let pending = self.pending_files()?;
        if let Some(edited) = pending.iter().find(|file| file.is_overtaken()) {
            let path = &edited.relative;
            let message = format!("an interrupted run had yet to write {path}, which has changed");
            let help = format!("merge {PENDING}/{path} into it by hand, and delete that copy");
            return Err(Diagnostic::error(Code::Exists, message).help(help));
        }
        self.move_into_place(&pending)
    }

    /// Does all that can fail for want of room or of rights, and then decides the write.
    fn stage_all(&self, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<(), Diagnostic> {
        let staged = self.resolve(STAGED)?;

        let mut targets = Vec::new();
        for (relative, bytes) in files {
            let relative = relative.as_ref();
            let target = self.target(relative)?;
            let copy = staged.join(
                target
                    .strip_prefix(&self.folder)
                    .unwrap_or(relative.as_ref()),
            );

            create_in_place_of(&copy, &target)
                .and_then(|mut file| {
                    file.write_all(bytes.as_ref())
                        .and_then(|()| file.sync_all())
                })
                .map_err(|error| failure("write", relative, &error))?;
            targets.push((relative, target));
        }

        for (relative, target) in targets {
            create_folder_of(&target).map_err(|error| failure("write", relative, &error))?;
        }
        fs::rename(staged, self.resolve(PENDING)?)
            .map_err(|error| failure("write", PENDING, &error))
    }

    fn discard_staged(&self) {
        if let Some(staged) = self.own_folder(STAGED) {
            _ = fs::remove_dir_all(staged);
        }
    }

    fn pending_files(&self) -> Result<Vec<Pending>, Diagnostic> {
        let Some(folder) = self.own_folder(PENDING) else {
            return Ok(Vec::new());
        };

        let mut files = Vec::new();
        for entry in WalkDir::new(&folder).sort_by_file_name() {
            let entry = entry.map_err(|error| failure("read", PENDING, &error.into()))?;
            if entry.file_type().is_file() {
                let copy = entry.into_path();
                let relative = shown(copy.strip_prefix(&folder).unwrap_or(&copy));
                files.push(Pending {
                    target: self.target(&relative)?,
                    relative,
                    copy,
                });
            }
        }
        Ok(files)
    }

    fn move_into_place(&self, files: &[Pending]) -> Result<(), Diagnostic> {
        for file in files {
            create_folder_of(&file.target)
                .and_then(|()| fs::rename(&file.copy, &file.target))
                .map_err(|error| {
                    failure("write", &file.relative, &error)
                        .help("once that is mended, the next run finishes the work")
                })?;
        }

        match self.own_folder(PENDING) {
            Some(folder) => {
                fs::remove_dir_all(folder).map_err(|error| failure("remove", PENDING, &error))
            }
            None => Ok(()),
        }
    }

    /// Where a file may be written. A pending folder can also arrive with a checkout, so it must
    /// not reach git's own files.
    fn target(&self, relative: &str) -> Result<PathBuf, Diagnostic> {
        let target = self.resolve(relative)?;
        let within = target.strip_prefix(&self.folder).unwrap_or(&target);

        let cause = if within.iter().any(|name| name.eq_ignore_ascii_case(".git")) {
            "it belongs to git"
        } else if target.is_dir() {
            "it is a folder"
        } else {
            return Ok(target);
        };
        Err(failure("write", relative, &io::Error::other(cause)))
    }

    /// A real folder of the project. A link of that name is not ours, and is never followed.
    fn own_folder(&self, relative: &str) -> Option<PathBuf> {
        let found = self.folder.join(relative).symlink_metadata().ok()?;
        self.resolve(relative).ok().filter(|_| found.is_dir())
    }
}

/// A file that is written, and not yet in its place.
struct Pending {
    relative: String,
    copy: PathBuf,
    target: PathBuf,
}

impl Pending {
    /// Whether someone has edited the old file since, so that going on would lose their work.
    fn is_overtaken(&self) -> bool {
        let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        modified(&self.target) > modified(&self.copy)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    const NEW: [(&str, &str); 2] = [("docs-src/a", "new"), ("docs-src/en/b", "new")];

    fn project() -> (tempfile::TempDir, Root) {
        let folder = tempfile::tempdir().unwrap();
        let root = Root::open(folder.path()).unwrap();
        root.write("docs-src/a", b"old").unwrap();
        (folder, root)
    }

    /// Every file, hidden or not, as `path=text`.
    fn contents(root: &Root) -> Vec<String> {
        let entries = WalkDir::new(&root.folder).sort_by_file_name();
        let files = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file());
        let describe = |path: &Path| {
            let relative = shown(path.strip_prefix(&root.folder).unwrap());
            format!("{relative}={}", fs::read_to_string(path).unwrap())
        };
        files.map(|entry| describe(entry.path())).collect()
    }

    #[test]
    fn one_file_that_cannot_be_written_stops_them_all() {
        let (_folder, root) = project();

        for bad in ["docs-src/a/below", "docs-src", "../out", ".git/config"] {
            assert!(
                root.write_all(&[("docs-src/c", "new"), (bad, "new")])
                    .is_err()
            );
            assert_eq!(contents(&root), ["docs-src/a=old"]);
        }
    }

    #[test]
    fn a_write_killed_before_the_decision_is_undone() {
        let (_folder, root) = project();
        root.write(&format!("{STAGED}/docs-src/a"), b"ne").unwrap();

        root.lock().unwrap();
        assert_eq!(contents(&root), ["docs-src/a=old"]);
    }

    #[test]
    fn a_write_killed_at_any_later_step_is_finished() {
        for moved in 0..=NEW.len() {
            let (folder, root) = project();
            root.stage_all(&NEW).unwrap();
            for file in &root.pending_files().unwrap()[..moved] {
                fs::rename(&file.copy, &file.target).unwrap();
            }

            Root::open(folder.path()).unwrap();
            assert_eq!(contents(&root), ["docs-src/a=new", "docs-src/en/b=new"]);
            assert!(!root.has(PENDING));
        }
    }

    #[test]
    fn an_edit_made_after_the_kill_is_not_overwritten() {
        let (folder, root) = project();
        root.stage_all(&NEW).unwrap();
        let edited = fs::File::create(folder.path().join("docs-src/a")).unwrap();
        edited
            .set_modified(SystemTime::now() + Duration::from_secs(5))
            .unwrap();

        assert_eq!(Root::open(folder.path()).unwrap_err().code, Code::Exists);
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_mode() {
        use std::os::unix::fs::PermissionsExt;

        let (folder, root) = project();
        let path = folder.path().join("docs-src/a");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();

        root.write_all(&NEW).unwrap();
        root.write("docs-src/a", b"newer").unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
