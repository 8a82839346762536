package catalog

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// checkedClient is the release of Claude Code whose behaviour settingsShape records.
const checkedClient = "2.1.358"

// settingsShape holds only what costs the whole file. A key whose bad value the client forgives or
// drops singly, such as "theme", a permission rule or a Stop hook, must not be listed.
var settingsShape = record(fields{
	`$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh awsCredentialExport
	claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model modelCatalogPublicKey
	modelCatalogUrl otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper
	proxyAuthHelper requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`: aString,

	`agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin
	alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled autoScrollEnabled awaySummaryEnabled
	axScreenReader bashEditDiffEnabled clawdFileProgressEnabled disableAllHooks disableReplyCheck doneMeansMerged
	emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions
	inputNeededNotifEnabled keepAwakeWhileWorking precomputeCompactionEnabled prefersReducedMotion
	promptSuggestionEnabled respectGitignore respondToBashCommands sessionTitleUpdatesEnabled
	showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled
	switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled
	totalTokensReminderAfterUserTurn verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
	wslInheritsWindowsSettings`: aBool,

	`allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
	autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
	disableCommandPluginSources disableDirectMcpSkills disableLocalMcpServers disableMcpEvents disableRemoteControl
	disableSideloadFlags disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows
	enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn
	fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup responseComparisonEnabled
	skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight skipWorkflowUsageWarning
	syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`: aBool.orNull(),

	`allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
	pluginSuggestionMarketplaces`: stringList,
	"allowedAdminConsoleOrgUUIDs disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID": stringList.or(aString),

	"cleanupPeriodDays skillListingMaxDescChars totalTokensReminderBudget": whole(1),

	"desktopSessionCleanupPeriodDays": whole(0),
	"feedbackSurveyRate":              number("a number from 0 to 1", func(n float64) bool { return n >= 0 && n <= 1 }),
	"skillListingBudgetFraction":      number("a number above 0, up to 1", func(n float64) bool { return n > 0 && n <= 1 }),

	"autoUpdatesChannel":          oneOf("latest stable rc"),
	"daemonColdStart":             oneOf("transient ask"),
	"defaultShell":                oneOf("bash powershell"),
	"defaultView":                 oneOf("chat transcript"),
	"disableAutoMode":             oneOf("disable").orNull(),
	"disableDeepLinkRegistration": oneOf("disable").or(aBool).orNull(),
	"feedbackDrafts":              oneOf("notify quiet off").orNull(),
	"managedSourcesBehavior parentSettingsBehavior": oneOf("first-wins merge"),
	"totalTokensReminder":                           oneOf("off infinite fixed countdown padded-countdown"),
	"tui":                                           oneOf("default fullscreen"),
	"workflowSizeGuideline":                         oneOf("unrestricted small medium large"),

	"breakReminder env quietHours remoteTools":    anObject,
	"blockedMarketplaces strictKnownMarketplaces": listOf(record(fields{"source!": aString})).orNull(),

	"allowedChannelPlugins": listOf(record(fields{"marketplace! plugin!": aString})),
	"attribution":           record(fields{"commit pr": aString, "sessionUrl": aBool}).or(aBool),
	"autoMode":              record(fields{"allow environment hard_deny soft_deny": stringList, "classifyAllShell": aBool}),
	"enabledPlugins":        mapOf(aBool.or(stringList)),
	"fileSuggestion":        record(fields{"type!": oneOf("command"), "command!": aString}),
	"modelOverrides":        mapOf(aString),
	"pluginConfigs":         mapOf(record(fields{"options": pluginOptions, "mcpServers": mapOf(pluginOptions)})),
	"remote":                record(fields{"defaultEnvironmentId": aString}),
	"skillOverrides":        mapOf(oneOf("on name-only user-invocable-only off")),
	"spinnerVerbs":          record(fields{"mode!": oneOf("append replace"), "verbs!": stringList}),
	"sshConfigs":            listOf(record(fields{"id! name! sshHost! sshIdentityFile startDirectory": aString, "sshPort": aNumber})),
	"statusLine":            record(fields{"type!": oneOf("command"), "command!": aString, "padding": aNumber, "hideVimModeIndicator": aBool}),
	"voice":                 record(fields{"autoSubmit enabled": aBool, "mode": oneOf("hold tap")}),
	"worktree":              record(fields{"sparsePaths symlinkDirectories": stringList, "baseRef": oneOf("fresh head")}),

	"extraKnownMarketplaces": mapOf(record(fields{"source": record(fields{
		"source": oneOf("url github git npm file directory skills-dir hostPattern pathPattern settings").orOther(),
	}).orOther()}).orOther()).orOther(),

	"permissions": record(fields{
		"allow ask deny":        anArray,
		"additionalDirectories": stringList,
		"defaultMode":           oneOf("acceptEdits auto bypassPermissions default dontAsk manual plan"),
		"disableAutoMode disableBypassPermissionsMode": oneOf("disable"),
		"hooks": strayHooks,

		"blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting webFetchAllowRulesSkipAsk": aBool,
	}),

	"sandbox": record(fields{
		`allowAppleEvents allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories
		allowUnsandboxedCommands autoAllowBashIfSandboxed enableWeakerNestedSandbox enableWeakerNetworkIsolation enabled
		failIfUnavailable`: aBool,
		"excludedCommands": stringList,
		"ignoreViolations": mapOf(stringList),
		"ripgrep":          record(fields{"command!": aString, "args": stringList}),
		"credentials": record(fields{
			"allowPlaintextInject": aBool, "awsPairs": listOf(anObject), "preset": oneOf("standard none"), "sigv4": anObject,
			"envVars": listOf(record(fields{"name!": aString, "mode!": oneOf("deny mask")})),
			"files":   listOf(record(fields{"path!": aString, "mode!": oneOf("deny mask")})),
		}),
		"filesystem": record(fields{
			"allowRead allowWrite denyRead denyWrite": stringList, "allowManagedReadPathsOnly disabled": aBool, "deny": anArray,
		}),
		"network": record(fields{
			"allowAllUnixSockets allowLocalBinding allowManagedDomainsOnly strictAllowlist": aBool,
			"allowMachLookup allowUnixSockets allowedDomains deniedDomains trustGitOverSsh": stringList,

			"allowLocalPorts": listOf(whole(1)), "httpProxyPort socksProxyPort": aNumber, "tlsTerminate": anObject,
		}),
	}),

	guardEvents: strayHook,
	"hooks": record(fields{
		guardEvents: listOf(record(fields{"matcher": aString, "hooks!": listOf(guardHandler)})).orNull(),
		"hooks":     strayHooks,
	}).also(func(v object) bool { return !v.IsArray() || !slices.ContainsFunc(v.Array(), object.IsObject) }),
})

// guardEvents are those whose hooks can refuse an action. Rather than run without one of them, the
// client drops the file.
const guardEvents = "PreToolUse PermissionRequest PreSkillShellCommand"

var (
	guardHandler = record(fields{
		"type!": oneOf("command prompt agent http mcp_tool"), "if statusMessage": aString, "once": aBool,
		"timeout": number("a number above 0", func(n float64) bool { return n > 0 }),
	}).byType(map[string]shape{
		"command": record(fields{
			"command!": aString, "args": stringList, "async asyncRewake": aBool,
			"onFailure": oneOf("continue block"), "shell": oneOf("bash powershell"),
		}),
		"prompt": record(fields{"prompt! model": aString, "continueOnBlock": aBool}),
		"agent":  record(fields{"prompt! model": aString}),
		"http": record(fields{
			"url!": aString, "allowedEnvVars": stringList, "headers": mapOf(aString), "onFailure": oneOf("continue block"),
		}),
		"mcp_tool": record(fields{"server! tool!": aString, "input": anObject}),
	})
	strayHook = shape{
		want: `directly inside the top-level "hooks"`,
		fits: func(v object) bool { return v.IsArray() && len(v.Array()) == 0 },
	}.orNull()
	strayHooks    = record(fields{guardEvents: strayHook}).orOther()
	pluginOptions = mapOf(aString.or(aNumber).or(aBool).or(stringList))

	aString    = shape{want: "a string", fits: func(v object) bool { return v.Type == gjson.String }}
	aNumber    = shape{want: "a number", fits: func(v object) bool { return v.Type == gjson.Number }}
	aBool      = shape{want: "true or false", fits: object.IsBool}
	anArray    = shape{want: "an array", fits: object.IsArray}
	anObject   = shape{want: "an object", fits: object.IsObject}
	stringList = listOf(aString)
)

// shape is what the client demands of one value.
type shape struct {
	want     string // completes "must be"
	fits     func(object) bool
	values   []string         // of a string, if they are fixed
	items    *shape           // of an array
	entries  *shape           // of an object whose keys are free
	keys     map[string]shape // of an object whose keys are known
	required []string
	variants map[string]shape // further demands on an object, by its "type"
}

// fields gives a shape to each of the keys in a list. A key that ends in "!" is required.
type fields map[string]shape

func record(f fields) shape {
	s := anObject
	s.keys = map[string]shape{}
	for names, field := range f {
		for name := range strings.FieldsSeq(names) {
			name, required := strings.CutSuffix(name, "!")
			s.keys[name] = field
			if required {
				s.required = append(s.required, name)
			}
		}
	}
	slices.Sort(s.required)
	return s
}

func listOf(item shape) shape { return shape{want: anArray.want, fits: anArray.fits, items: &item} }

func mapOf(entry shape) shape {
	return shape{want: anObject.want, fits: anObject.fits, entries: &entry}
}

func oneOf(words string) shape {
	values := strings.Fields(words)
	return shape{want: `"` + strings.Join(values, `" or "`) + `"`, fits: aString.fits, values: values}
}

func number(want string, fits func(float64) bool) shape {
	return shape{want: want, fits: func(v object) bool { return aNumber.fits(v) && fits(v.Num) }}
}

func whole(least int) shape {
	return number("a whole number from "+strconv.Itoa(least)+" up", func(n float64) bool { return n >= float64(least) && n == math.Trunc(n) })
}

// or adds another type, which must be a plain one or a list.
func (s shape) or(other shape) shape {
	s.want += " or " + other.want
	if other.items != nil {
		s.items = other.items
	}
	return s.also(other.fits)
}

// also lets more values pass, without suggesting them.
func (s shape) also(more func(object) bool) shape {
	fits := s.fits
	s.fits = func(v object) bool { return fits(v) || more(v) }
	return s
}

func (s shape) orNull() shape { return s.also(func(v object) bool { return v.Type == gjson.Null }) }

// orOther lets every other type pass.
func (s shape) orOther() shape { return s.also(func(object) bool { return true }) }

func (s shape) byType(variants map[string]shape) shape {
	s.variants = variants
	return s
}
