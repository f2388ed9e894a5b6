"""The command line of a browser that we launch, beyond what Playwright gives it."""

# Chromium heeds only the last --disable-features, so ours must repeat those that Playwright relies on.
_PLAYWRIGHTS = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin
    ThirdPartyStoragePartitioning msEdgeUpdateLaunchServicesPreferredVersion msForceBrowserSignIn
""".split()

# The address bar's pop-ups are web pages that each window loads, seen or not. That is most of the cost of a start.
NO_WEB_UI = """
    InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton
""".split()


def switches(*, has_display: bool) -> list[str]:
    """Returns the switches to add. Playwright already turns off background networking, component updates and sync."""
    features = ",".join([*_PLAYWRIGHTS, *NO_WEB_UI])
    common = ["--disable-quic", "--disable-domain-reliability", "--no-pings", f"--disable-features={features}"]
    # Drawing directly is cheaper than through an emulated graphics card. WebGL still gets one.
    return common if has_display else [*common, "--disable-gpu"]
