"""A page's clock."""


async def stop_clock(page):
    """From now on, the page's new timers fire only as the test runs its clock.

    Pausing at a time that has just passed is an error, so the time is held still until the pause has come.
    """
    now = await page.evaluate("Math.ceil(Date.now() / 1000)")
    await page.clock.set_fixed_time(now)
    await page.clock.pause_at(now)
    await page.clock.set_system_time(now)
