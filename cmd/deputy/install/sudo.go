package install

import (
	"fmt"
	"os"

	"deputy/cmd/deputy/install/stamp"
	"deputy/hook/host"
)

// RefuseBorrowedHome fails where root works in another user's folders, as under `sudo -E`. What
// deputy wrote there would be root's, and closed to that user.
func RefuseBorrowedHome() error {
	if os.Geteuid() != 0 || os.Getenv("SUDO_UID")+os.Getenv("SUDO_USER")+os.Getenv("DOAS_USER") == "" {
		return nil
	}
	for _, dir := range []string{host.Home(), host.ConfigDir()} {
		if user, _ := stamp.Owner(dir); user > 0 {
			return fmt.Errorf("%s belongs to another user, and deputy needs no privileges: run it without sudo", dir)
		}
	}
	return nil
}
