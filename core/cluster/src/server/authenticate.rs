//! The Authenticate stage. Every caller is the administrator, who may impersonate anyone.

use super::Call;
use api::{Outcome, Status, UserInfo, percent_decode};

impl Call<'_> {
    pub(super) fn authenticate(&mut self) -> Result<(), Status> {
        let extra = self.request.headers.iter().filter_map(|(name, value)| {
            Some((
                percent_decode(name.to_ascii_lowercase().strip_prefix("impersonate-extra-")?),
                value.clone(),
            ))
        });
        let mut user = UserInfo {
            name: self.request.header("Impersonate-User").into(),
            uid: self.request.header("Impersonate-Uid").into(),
            groups: self.request.header_values("Impersonate-Group").map(String::from).collect(),
            extra: extra.collect(),
        };
        if user == UserInfo::default() {
            self.leave(
                Outcome::Passed,
                "admin",
                "The caller is kubernetes-admin, of the group system:masters.",
            );
            return Ok(());
        }
        if user.name.is_empty() {
            return Err(Status::internal("requested groups, a UID or extras without impersonating a user"));
        }
        user.add_implied_groups();
        let detail =
            format!("The administrator acts as {}, of the groups {}.", user.name, user.groups.join(", "));
        self.leave(Outcome::Passed, user.service_account().map_or(&*user.name, |(_, name)| name), detail);
        self.user = user;
        Ok(())
    }
}
