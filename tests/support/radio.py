"""A tiny checkout in the layout of the TelcoAgent release, and the real one from the reference data."""

import json
import tarfile

BLUEPRINT = """\
intent: RLF_SPIKE
blueprint_id: RLF_TUNNEL
context: {area: urban, time_window: 3h, alarm: false, tech: NR, cell_role: macro}
priors:
  time_of_day: {peak: 0.7, offpeak: 0.3}
constraints:
  RLF_rate:{ min: 0.035, max: 0.07 }
  sinr_dB: { min: -4, max: 10, corr_with: RSRQ_dB, slope: 0.35 }
  rsrq_dB: { min: -18, max: -10 }
  users: { min: 100, max: 320, dist: triangular, mode: 200 }
  throughput_p50_mbps: { min: 3, max: 20, depends_on: sinr_dB, corr: positive }
"""
CHAIN = ["oss_query", "kpi_timeseries", "optimize_cell"]


def write_json(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")


def both(value):
    return {"En": value, "Ar": value}


def small_release(folder):
    """Two samples. `good2.5:7b` is right on both; `poor:1b` calls an invented tool and names no intent."""
    (folder / "BLUEPRINTS/RLF_SPIKE").mkdir(parents=True)
    (folder / "BLUEPRINTS/RLF_SPIKE/tunnel.yaml").write_text(BLUEPRINT, encoding="utf-8")
    intents = {"good2": {"5:7b": both("Radio Link Failure Spike")}, "poor:1b": both("")}
    for name, rate in (("S1", 4.2), ("S2", 6.1)):
        sample = {
            "id": name,
            "intent": "RLF_SPIKE",
            "blueprint_id": "RLF_TUNNEL",
            "query": {
                "en": f"Over the last 3h: RLF ~{rate}%, SINR −2 dB, RSRQ -15 dB and 212 users.",
                "ar": f"خلال آخر 3 ساعات: RLF ~{rate}%.",
            },
            "gold_path": [{"step": step, "tool": tool, "args": []} for step, tool in enumerate(CHAIN, 1)],
            "gold_summary": {"en": "Links fail in the tunnel.", "ar": "تفشل الوصلات في النفق."},
        }
        predictions = {
            "Intent": {"Predict": {"WithList": intents, "WithoutList": intents}},
            "Tool": {"Predict": {"good2": {"5:7b": both(CHAIN)}, "poor:1b": both(["oss_query", "magic"])}},
            "Resolution": {"Predict": {"good2": {"5:7b": both("Fixed.")}, "good2.5:7b": {}}},
        }
        write_json(folder / f"TelcoAgent-Bench/RLF_SPIKE/RLF_TUNNEL/{name}.json", sample)
        write_json(folder / f"TelcoAgent-Metrics/RLF_SPIKE/RLF_TUNNEL/{name}.json", predictions)
    return folder


def real_release(reference_data, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "telcoagent-release"
    if not folder.exists():
        with tarfile.open(reference_data / "data/telcoagent-release.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
    return folder
