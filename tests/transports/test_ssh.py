import asyncio
from importlib.resources import files

import asyncssh
import netmiko
import pytest

from tests.support.golden import small_ip_suite
from tests.support.lab import LONG_OUTPUT, RCA_ANSWER

# ntc-templates files Huawei under `huawei_vrp`, so with the driver `huawei` a template must be named.
TEMPLATES = {"huawei": str(files("ntc_templates") / "templates/huawei_vrp_display_interface_brief.textfsm")}
pytestmark = pytest.mark.filterwarnings("ignore:path is deprecated")  # inside netmiko


def connect(server, driver, device, token):
    return netmiko.ConnectHandler(
        device_type=driver, host="127.0.0.1", port=server.ssh_port, username=device, password=token
    )


@pytest.mark.parametrize(
    ("driver", "device", "prompt", "command", "first_row"),
    [
        ("huawei", "CE1", "<CE1>", "display interface brief", {"interface": "GE1/0/1", "phy": "*down"}),
        ("huawei_vrp", "CE1", "<CE1>", "display interface brief", {"interface": "GE1/0/1", "phy": "*down"}),
        ("hp_comware", "SW1", "<SW1>", "display arp", {"ip_address": "10.0.0.2", "interface": "GE1/0/3"}),
        ("cisco_ios", "r1", "R1#", "show ip interface brief", {"ip_address": "10.0.0.2", "status": "up"}),
    ],
)
def test_netmiko_logs_in_and_parses(serve, driver, device, prompt, command, first_row):
    with serve(ssh=True) as server:
        client = server.client()
        with connect(server, driver, device, client.start()["token"]) as session:
            assert session.find_prompt() == prompt
            rows = session.send_command(command, use_textfsm=True, textfsm_template=TEMPLATES.get(driver))
            assert first_row.items() <= rows[0].items()
            assert "'^'" in session.send_command(f"{command.split()[0]} nonsense")
        client.send("/api/episode/answer", {"answer": RCA_ANSWER})
    [transcript] = server.transcripts()
    assert [call.outcome for call in transcript.calls] == ["ok", "syntax_error"]


def test_single_commands_work_and_nothing_else_does(serve):
    def login(device, token):
        address = {"host": "127.0.0.1", "port": server.ssh_port, "username": device, "password": token}
        return asyncssh.connect(**address, known_hosts=None, client_keys=None, agent_path=None, config=None)

    async def main(client):
        for device, token in [("CE1", "guess"), ("CE9", client.token)]:
            with pytest.raises(asyncssh.PermissionDenied):
                await login(device, token)
        async with login("CE1", client.token) as connection:
            assert (await connection.run("display current-configuration")).stdout == LONG_OUTPUT + "\n"
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection("127.0.0.1", server.port)
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.SFTPError)):
                await connection.start_sftp_client()
            client.send("/api/episode/answer", {"answer": RCA_ANSWER})
            assert "has ended" in (await connection.run("display clock")).stdout
        with pytest.raises(asyncssh.PermissionDenied):
            await login("CE1", client.token)

    with serve(ssh=True) as server:
        client = server.client()
        client.start()
        asyncio.run(main(client))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("driver", "vendor", "command"),
    [
        ("huawei", "huawei", "display interface brief"),
        ("hp_comware", "h3c", "display ip routing-table"),
        ("cisco_ios", "cisco", "show ip interface brief"),
    ],
)
def test_netmiko_reads_every_simulated_device(serve, driver, vendor, command):
    suite = small_ip_suite()
    task, devices = max(
        ((task, suite.start(task).console.vendors()) for task in suite.task_ids),
        key=lambda pair: list(pair[1].values()).count(vendor),
    )
    direct, parsed = suite.start(task), 0
    with serve(suite, ssh=True) as server:
        token = server.client().start(task=task)["token"]
        for device in (name for name in devices if devices[name] == vendor):
            expected = direct.invoke("run_command", {"device": device, "command": command})
            with connect(server, driver, device, token) as session:
                assert session.find_prompt() == direct.console.device_prompt(device)
                assert session.send_command(command).split() == expected.output.split()
                if expected.outcome == "denied":
                    continue
                rows = session.send_command(command, use_textfsm=True, textfsm_template=TEMPLATES.get(driver))
            assert isinstance(rows, list) and rows, (device, rows)
            assert all(next(iter(row.values())) in expected.output for row in rows)
            parsed += 1
    assert parsed
