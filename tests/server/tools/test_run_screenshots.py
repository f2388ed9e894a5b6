from io import BytesIO

from PIL import Image

from brow_use.extract.trace import Trace

STYLE = """<style>
body { margin: 0 } .corner { position: fixed; left: 0; top: 0; padding: 40px; background: #00f }
#panel { position: absolute; left: 400px; top: 0; width: 100px; height: 100px; background: #00f }
main { margin-top: 200px } @keyframes appear { from { opacity: 0 } to { opacity: 1 } }
</style>"""


def recorded(tools):
    trace = Trace(next((tools.cwd / "output/trace").glob("*.zip")))
    steps = [step for step in trace.steps() if step.screenshot]
    shots = trace.pictures([step.screenshot for step in steps])
    return [(step, Image.open(BytesIO(shot))) for step, shot in zip(steps, shots, strict=True)]


def is_blue(image, point=(10, 10)):
    red, _, blue = image.getpixel(point)
    return red < 20 and blue > 235


async def test_a_toast_is_shown_with_the_step_that_brought_it_and_with_no_later_one(tools, show):
    await tools.start_run(command="explore-guided", intent="save")
    await show(f"""{STYLE}<main><h1>Notes</h1><input aria-label=Title><button>Save</button></main><script>
      document.querySelector("button").onclick = () =>
        document.body.insertAdjacentHTML("beforeend", "<div class=corner><p role=status>Note saved</p></div>");
    </script>""")
    await tools.click(target="button")
    await tools.type(target="input", text="Next")
    assert "Note saved" in await tools.snapshot()
    assert "1" in await tools.evaluate(script="getComputedStyle(document.querySelector('.corner')).opacity")
    await tools.record_run()
    _, (save, saved), (entry, typed), *_ = recorded(tools)
    assert ([message.text for message in save.messages], is_blue(saved)) == (["Note saved"], True)
    assert (entry.messages, is_blue(typed)) == ([], False)


async def test_an_exploration_hides_toasts_but_no_bar_or_notice_in_the_page(tools, site):
    body = f"""{STYLE}<div class=corner><p role=alert>Welcome back</p></div><p id=panel role=alert>Trial</p>
      <nav class=corner style="left:700px"><a href=/>Home</a><span role=status>Online</span></nav>
      <main><h1>Notes</h1></main>"""
    await tools.explore(url=site.page(body), workers=1)
    await tools.record_run()
    (_, image), *_ = recorded(tools)
    assert [is_blue(image, (left, 90)) for left in (10, 410, 710)] == [False, True, True]


async def test_an_animation_is_shown_at_its_end_and_goes_on_for_the_page(tools, show):
    await tools.start_run(command="explore-guided", intent="look")
    # So slow that it never ends, though by its own clock it is about to.
    await show(f"""{STYLE}<div id=panel style="animation: appear 2s"></div><main><h1>Notes</h1></main>
      <script>document.getAnimations()[0].playbackRate = 0.001</script>""")
    states = await tools.evaluate(script="document.getAnimations().map((each) => each.playState).join()")
    await tools.record_run()
    assert states.count("running") == 1
    assert "finished" not in states
    assert is_blue(recorded(tools)[0][1], (450, 50))
