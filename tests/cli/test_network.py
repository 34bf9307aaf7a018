import json
from pathlib import Path

from nocbench.cli import main

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "office.yaml")


def test_a_built_network_can_be_traced(tmp_path, capsys):
    out = str(tmp_path / "metro.yaml")
    assert main(["network", "build", "metro", "--seed", "2", "--out", out]) == 0
    assert main(["network", "trace", out, "--json"]) == 0
    flows = json.loads(capsys.readouterr().out)
    assert len(flows) > 24 and all(flow["as_intended"] for flow in flows)


def test_build_keeps_a_file_that_holds_something_else(tmp_path, capsys):
    out = tmp_path / "mine.yaml"
    out.write_text("my work", encoding="utf-8")
    assert main(["network", "build", "metro", "--out", str(out)]) == 2
    assert "another --out" in capsys.readouterr().err
    assert out.read_text(encoding="utf-8") == "my work"
    assert main(["network", "build", "metro", "--out", str(out), "--replace"]) == 0
    assert "devices:" in out.read_text(encoding="utf-8")


def test_show_lists_devices_links_and_notes(capsys):
    assert main(["network", "show", EXAMPLE]) == 0
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("8 devices", "cisco-asr", "8 links", "Servers do not go out."))


def test_exec_prints_a_commands_output(capsys):
    assert main(["network", "exec", EXAMPLE, "alice", "ip", "route"]) == 0
    assert "default via 10.1.10.1 dev eth0" in capsys.readouterr().out


def test_a_flow_that_fails_shows_where_and_exits_with_1(capsys):
    assert main(["network", "trace", EXAMPLE, "files", "web"]) == 1
    assert "back   no_route  web_eth0->isp\n" in capsys.readouterr().out


def test_half_a_flow_is_refused(capsys):
    assert main(["network", "trace", EXAMPLE, "alice"]) == 2
    assert main(["network", "trace", EXAMPLE, "--size", "1500"]) == 2
    assert capsys.readouterr().err.count("needs two ends") == 2
