// Package table defines the layout of everything compiled into a hook.
//
// The compiler fills these types and the generator writes them out as literals. They hold only
// strings, numbers, slices and pointers, which the linker lays down with no start-up work: a map,
// an interface or a function value does not belong here.
package table

// Layout1 is the version of this layout. Generated source names the constant, so source written
// for another layout fails to compile.
const Layout1 = 1

// Set is all that one hook binary knows.
type Set struct {
	Lexicon  *Lexicon
	Profiles []Profile // the first serves every folder that Projects does not cover
	Projects []Project // empty in source that gets committed
	Install  Install   // zero in source that gets committed
	Manifest string    // what a hook that no installation keeps current was compiled from, as JSON
}

// Profile is what applies in one project.
type Profile struct {
	Catalog   *Catalog // shared by profiles with the same specialists and rubric
	Notes     *Notes   // nil without notes
	Policy    Policy
	Languages []string // the project's languages as index terms, commonest first
	Denied    []string // the settings' deny rules for the Agent tool
}

// Project ties a folder in which the client was started to its profile.
type Project struct {
	Dir     string // where the client was started
	Root    string // the repository around Dir, or Dir
	Covers  bool   // it also serves the folders below Dir, until they are compiled in
	Profile int
	Watch   []string // what the profile was compiled from, beyond Install.Watch
}

// Install describes the installation that built the hook.
type Install struct {
	Deputy  string   // the deputy executable
	Notices string   // the folder of what rebuilds have to tell the person
	Watch   []string // what the first profile was compiled from
}
