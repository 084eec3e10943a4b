//! The new contents of a file, until they take its place.

use std::fs::{File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// It has no name while it is written, so a run that is interrupted or killed leaves nothing behind.
pub(crate) struct Draft {
    pub(super) file: File,
    pub(super) path: PathBuf,
    /// The file that was at the path when the draft was begun.
    replaced: Option<Metadata>,
}

impl Draft {
    pub(super) fn new(path: PathBuf, replaced: Option<Metadata>) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder_of(&path))?;
        // This is tried now so that a refusal comes before the work.
        replaced.iter().try_for_each(|replaced| take_owner(&file, replaced))?;
        Ok(Self { file, path, replaced })
    }

    /// Puts the draft in the file's place in one step, unless that file has changed meanwhile.
    pub(super) fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        let named =
            tempfile::Builder::new().prefix(".seki-").make_in(folder_of(&self.path), |name| {
                link(&self.file, name).or_else(|_| copy(&mut self.file, name))
            })?;
        // Two runs must not both find the file unchanged. Where a folder cannot be locked, only the
        // moment between the check and the rename is open.
        let _lock =
            File::open(folder_of(&self.path)).and_then(|folder| folder.lock().map(|()| folder));
        let Some(replaced) = &self.replaced else {
            return named.persist_noclobber(&self.path).map(drop).map_err(|it| it.error);
        };
        take_owner(named.as_file(), replaced)?;
        named.as_file().set_permissions(replaced.permissions())?;
        take_attributes(named.as_file(), &self.path)?;
        if !self.path.metadata().is_ok_and(|now| is_unchanged(replaced, &now)) {
            let cause = "it was changed while seki ran, and is left as it is now";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
        }
        named.persist(&self.path).map(drop).map_err(|it| it.error)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."))
}

/// Gives a name to a file that has none, as `open(2)` describes for `O_TMPFILE`.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<File> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let opened = format!("/proc/self/fd/{}", file.as_raw_fd());
    linkat(CWD, opened, CWD, name, AtFlags::SYMLINK_FOLLOW)?;
    file.try_clone()
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

fn copy(file: &mut File, name: &Path) -> io::Result<File> {
    let mut copy = File::create_new(name)?;
    let written =
        file.rewind().and_then(|()| io::copy(file, &mut copy)).and_then(|_| copy.sync_all());
    written.map(|()| copy).inspect_err(|_| drop(std::fs::remove_file(name)))
}

#[cfg(unix)]
fn take_owner(file: &File, replaced: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    let (user, group) = owner(replaced);
    if owner(&file.metadata()?) == (user, group) {
        return Ok(());
    }
    fchown(file, Some(user), Some(group))
        .map_err(|_| io::Error::other("its owner or group could not be kept: write another file"))
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Copies the extended attributes: tags, comments, and lists of who has access.
#[cfg(unix)]
fn take_attributes(file: &File, replaced: &Path) -> io::Result<()> {
    use xattr::FileExt;
    // A file system that cannot list them has none.
    for name in xattr::list(replaced).into_iter().flatten() {
        let value = xattr::get(replaced, &name)?;
        // The system may have given the new file the same one, and may refuse to set it.
        if let Some(value) =
            value.filter(|it| file.get_xattr(&name).ok().flatten().as_ref() != Some(it))
        {
            let cause =
                format!("its attribute {} could not be kept: write another file", name.display());
            file.set_xattr(&name, &value).map_err(|_| io::Error::other(cause))?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn take_attributes(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

fn is_unchanged(then: &Metadata, now: &Metadata) -> bool {
    // An editor may put another file in its place, or set the time of modification back.
    #[cfg(unix)]
    let identity = |it: &Metadata| {
        use std::os::unix::fs::MetadataExt;
        (it.ino(), it.mode(), it.uid())
    };
    #[cfg(not(unix))]
    let identity = |it: &Metadata| it.created().ok();
    let version = |it: &Metadata| (it.len(), it.modified().ok(), identity(it));
    version(then) == version(now)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    fn begun(path: &Path) -> Draft {
        let mut draft = Draft::new(path.to_owned(), path.metadata().ok()).unwrap();
        draft.file.write_all(b"ours").unwrap();
        draft
    }

    #[test]
    fn a_file_that_is_saved_meanwhile_is_left_alone() {
        for existed in [true, false] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a.sgf");
            if existed {
                fs::write(&path, "old").unwrap();
            }
            let draft = begun(&path);
            fs::write(&path, "the user's edit").unwrap();
            assert!(draft.commit().is_err());
            assert_eq!(fs::read(&path).unwrap(), b"the user's edit");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sgf");
        copy(&mut begun(&path).file, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"ours");
    }

    #[cfg(unix)]
    #[test]
    fn a_draft_has_no_name_and_the_file_keeps_its_owner_and_mode() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sgf");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file away. For others the owner is the one that they have.
        let _ = chown(&path, Some(1234), Some(5678));
        let described = || path.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let (before, draft) = (described(), begun(&path));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        draft.commit().unwrap();
        assert_eq!((described(), fs::read(&path).unwrap()), (before, b"ours".to_vec()));
    }
}
