# -*- coding: utf-8 -*-
"""Example tests for a mod. They run only when called, so they can stay in the behaviour pack."""
import json
import time
import traceback

import mod.server.extraServerApi as serverApi


def price_of(count):
    """Stands for the mod's own code: 5 coins each, and every tenth is free."""
    return 5 * (count - count // 10)


def check(name, test, started=None):
    """Prints the result line for `test`, which raises to fail and may return metrics."""
    started = started or time.time()
    result = {"case": name, "ok": True}
    try:
        result["metrics"] = test()
    except Exception:
        result.update(ok=False, error=traceback.format_exc())
    result["duration_ms"] = round((time.time() - started) * 1000, 2)
    print "[MCDK_TEST] " + json.dumps(result)


def bulk_discount():
    price = price_of(64)
    if price != 290:
        raise AssertionError("a stack costs %d" % price)
    return {"price": price}


def run():
    check("批量折扣", bulk_discount)


def run_later():
    """Reports on a later tick, as a test of anything that takes game time must. Run it with --wait."""
    game = serverApi.GetEngineCompFactory().CreateGame(serverApi.GetLevelId())
    game.AddTimer(0.1, check, "discount_after_a_tick", bulk_discount, time.time())
