"""The desktop is asked to keep the screens on. A private bus stands in for it."""

import shutil
import subprocess
from contextlib import closing

import pytest

from tests.real.rig import PATIENCE

# Any user may join, since under root the built program runs as nobody.
BUS = """<busconfig>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow user="*"/> <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>"""


@pytest.fixture
def bus(table):
    if not shutil.which("dbus-daemon"):
        pytest.skip("A private bus needs dbus-daemon")
    config = table.program.folder / "bus.conf"
    config.write_text(BUS.format(folder=table.program.folder))
    command = ["dbus-daemon", f"--config-file={config}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        yield daemon.stdout.readline().strip()
        daemon.terminate()


def test_the_screens_stay_awake_while_the_players_display_is_on(table, bus):
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    def answer(*reply):
        while (call := saver.receive(timeout=PATIENCE)).header.message_type != MessageType.method_call:
            pass
        saver.send(new_method_return(call, *reply))
        return call.header.fields[HeaderFields.member], call.body

    with closing(open_dbus_connection(bus)) as saver:
        saver.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        table.program.options["env"]["DBUS_SESSION_BUS_ADDRESS"] = bus
        table.open().press("F9")
        assert answer("u", (7,))[0] == "Inhibit"
        table.focus(table.TITLE)
        table.press("F9")
        assert answer() == ("UnInhibit", (7,))
    assert table.program.errors == ""
