"""What Arabic tasks say of the tools. The names of tools, arguments, counters and jobs stay in English."""

from nocbench.tasks.ran_repair.levels import HOURS
from nocbench.tasks.ran_repair.measurements import DRIVE_POINTS

COUNTERS = {
    "RRC.ConnMean": "المستخدمون",
    "RRC.ConnEstabAtt": "محاولات الاتصال",
    "RRC.ConnEstabSucc": "الناجح منها",
    "DRB.PdcpSduVolumeDL": "Mbit في الساعة",
    "DRB.UEThpDl": "Mbit/s، المتوسط الهندسي للمستخدم",
    "DRB.UEThpUl": "مثله للوصلة الصاعدة",
    "RRU.PrbTotDl": "% المستخدَم",
    "RRU.PrbTotUl": "% المستخدَم",
    "VS.RsrpMean": "dBm",
    "VS.SinrMean": "dB",
    "VS.RankMax": "أكبر عدد طبقات مستخدَم",
    "VS.BlerDl": "%",
    "VS.UlNoise": "الضجيج والتداخل بوحدة dBm لكتلة الموارد",
    "VS.TaMean": "بُعد المستخدمين بالمتر، من تقديم التوقيت",
    "VS.SliceUsers": "مستخدمو شريحة الشبكة المخصصة للمؤسسات",
    "VS.SliceThpDl": "Mbit/s",
    "VS.SliceRejected": "% من محاولاتها",
    "VS.BackhaulDelay": "ms، للموقع",
}
JOBS = {
    "align_antenna": "تعيد هوائي الخلية إلى اتجاهه الأفقي وميله الميكانيكي المخططين",
    "replace_tilt_motor": "تجعل هوائي الخلية يتبع electrical_tilt من جديد",
    "repair_feeder": "تصلح كابلات تغذية الخلية وموصلاتها: الفقد والتضمين البيني والتبادل",
    "replace_radio": "تستبدل الوحدة الراديوية للخلية",
    "restore_power": "تصلح تغذية الموقع بالطاقة",
    "repair_timing": "تصلح مستقبل GNSS في الموقع",
    "repair_backhaul": "تصلح وصلة النقل الخلفي للموقع",
    "hunt_interferer": "تعثر على جهاز إرسال خارجي وتوقفه، انطلاقاً من أحد المواقع المجاورة له",
}
_CELLS = "خلايا أو مواقع، مفصولة بفواصل. الافتراضي: الكل."
_DAYS = "يوم، أو مدى مثل 1-7، أو all. الافتراضي: آخر يوم."
_HOURS = f"من بين {', '.join(map(str, HOURS))}"

# tool: its description, and its arguments'
DESCRIPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "get_config": (
        "المواقع والخلايا كما خُططت وضُبطت: الإحداثيات (x شرقاً وy شمالاً، بالمتر) والارتفاعات والاتجاهات "
        "الأفقية (مع عقارب الساعة من الشمال) والميول وكل الإعدادات. وإذا سُمّيت خلايا عُرضت قوائم جيرانها أيضاً.",
        {"cells": _CELLS},
    ),
    "list_parameters": ("الإعدادات التي يمكن تغييرها، مع قيمها ومعانيها.", {}),
    "get_counters": (
        f"عدادات كل خلية لساعة واحدة: {'؛ '.join(f'{name} ({what})' for name, what in COUNTERS.items())}.",
        {
            "cells": _CELLS,
            "days": _DAYS,
            "hours": f"{_HOURS}، مفصولة بفواصل، أو all. الافتراضي: 20، وهي ساعة الذروة.",
        },
    ),
    "get_handovers": (
        "عمليات التسليم والمكالمات المنقطعة على الطرق في يوم، لكل خلية مصدر وخلية هدف. تستخدم المكالمات "
        "نطاقاً واحداً.",
        {"cells": _CELLS, "days": _DAYS},
    ),
    "get_measurement_reports": (
        "عينة من تقارير الهواتف في ساعة الذروة، أكثرها من داخل المباني: موضع تقريبي، وRSRP وSINR للخلية "
        "الخادمة، وأقوى الخلايا الأخرى في نطاقها.",
        {
            "cells": "التقارير التي تذكر هذه الخلايا أو المواقع فقط، مفصولة بفواصل. الافتراضي: الكل.",
            "days": _DAYS,
        },
    ),
    "drive_test": (
        f"مسح خارج المباني في {DRIVE_POINTS} نقطة دقيقة على خط مستقيم، على كل النطاقات، في شبكة آخر يوم. عدد "
        "الاختبارات محدود.",
        dict.fromkeys(("x1", "y1", "x2", "y2"), "بالمتر."),
    ),
    "get_uplink_spectrum": (
        "الضجيج والتداخل اللذان تستقبلهما الخلية في كل كتلة موارد، بوحدة dBm.",
        {"cell": "خلية.", "day": "الافتراضي: آخر يوم.", "hour": f"{_HOURS}. الافتراضي: 20."},
    ),
    "get_alarms": ("إنذارات الهوائيات والوحدات الراديوية والمواقع، النشطة منها والزائلة.", {}),
    "get_change_records": ("تغييرات الإعدادات منذ اليوم 1. ولا يُحتفظ بما هو أقدم.", {}),
    "change_parameter": (
        "غيّر إعداداً واحداً. يستهلك ذلك أحد تغييراتك، ويظهر أثره في قياسات اليوم التالي.",
        {
            "target": "خلية، أو موقع في حالة shaper_mbps.",
            "parameter": "انظر list_parameters.",
            "value": "القيمة الجديدة.",
        },
    ),
    "restart_cell": ("أعد تشغيل برمجيات خلية. يستهلك ذلك أحد تغييراتك.", {"cell": "خلية."}),
    "send_crew": (
        "استهلك زيارة واحدة للفريق الميداني. لا ينفذ الفريق إلا المهمة المسمّاة، ويرفع تقريره في نهاية "
        f"الجولة. {'؛ '.join(f'{name} {does}' for name, does in JOBS.items())}.",
        {"target": "خلية، أو موقع إن كانت المهمة تخص موقعاً.", "job": "المهمة."},
    ),
    "end_round": ("دع يوماً يمر وتغييراتك مطبّقة. يعيد تقارير الفريق وعدادات ذلك اليوم.", {}),
}
