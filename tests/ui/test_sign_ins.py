from depscreen.ui.sign_ins import SignIn, SignIns

MINUTE = 60


class Clock:
    now = 1_000_000

    def __call__(self):
        return self.now


def test_a_sign_in_in_constant_use_ends_after_eight_hours():
    sign_ins, sign_in = SignIns(clock := Clock()), SignIn("ann", clock.now)
    minutes = 0
    while sign_ins.stands(sign_in):
        sign_ins.use(sign_in)
        clock.now += MINUTE
        minutes += 1
    assert minutes == 8 * 60


def test_half_an_hour_idle_ends_a_sign_in_and_using_it_does_not_revive_it():
    sign_ins, sign_in = SignIns(clock := Clock()), SignIn("ann", clock.now)
    clock.now += 29 * MINUTE
    assert sign_ins.stands(sign_in)
    clock.now += MINUTE
    sign_ins.use(sign_in)
    assert not sign_ins.stands(sign_in)


def test_signing_out_ends_that_users_sign_ins_alone_and_a_restart_revives_none():
    sign_ins = SignIns(clock := Clock())
    held = [SignIn("ann", clock.now, "desk"), SignIn("ann", clock.now), SignIn("bo", clock.now)]
    for sign_in in held:
        sign_ins.use(sign_in)
    sign_ins.end("ann")
    assert [sign_ins.stands(sign_in) for sign_in in held] == [False, False, True]
    clock.now += 1
    assert sign_ins.stands(SignIn("ann", clock.now))
    assert not SignIns(clock).stands(held[0])
