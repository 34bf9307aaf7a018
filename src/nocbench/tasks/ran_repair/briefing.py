"""What the agent is told beside the ticket: the objective, the limits, and how causes are named."""

from nocbench.radio.model import Network
from nocbench.tasks.ran_repair.judge import CLEARLY_WORSE
from nocbench.tasks.ran_repair.levels import HISTORY_DAYS, LEVELS
from nocbench.tasks.ran_repair.measurements import REPORT_NOISE_DB, SCANNER_NOISE_DB, position_error_m
from nocbench.tasks.ran_repair.scoring import DIP, ENOUGH, LABELS
from nocbench.tasks.ran_repair.steps import STEPS
from nocbench.tasks.ran_repair.utility import (
    DROP,
    ENTERPRISE_WEIGHT,
    LOSS_ALLOWED,
    LOST_SERVICE,
    PING_PONG,
    PRICE,
    UPLINK_WEIGHT,
)

TEMPLATES = {
    "en": "You are a radio network engineer in an operator's network operations centre. Find out with "
    "the tools what is wrong in this cluster of 5G sites, and win back all that you can.\n\n{question}",
    "ar": "أنت مهندس شبكات راديوية في مركز عمليات الشبكة لدى أحد المشغلين. اكتشف بالأدوات ما الخلل في هذه "
    "المجموعة من مواقع الجيل الخامس، واستعد كل ما يمكن استعادته.\n\n{question}",
}

_BRIEFINGS = {
    "en": """\
Objective. Raise the network's utility in a typical busy hour, measured at the end on users that you have \
not seen. Each user adds ln(1 + downlink Mbit/s) + {uplink} ln(1 + uplink Mbit/s), times the share of its \
attempts that succeed; a user of the enterprise network slice counts {enterprise} times. A user without \
service adds 0, and capacity that is freed by turning users away earns nothing. Where a user's share \
ends more than {allowed} below its share at the start, {lost} times the excess is taken off what it adds, so \
pushing users into a full cell does not pay. A day's dropped calls cost \
{drop} each, and its ping-pong handovers {ping_pong}. Each change and each crew visit costs {price}, \
useful or not.

Score. Recovery is your gain as a share of the gain of the best known plan within the same limits. The \
task is resolved if recovery is {enough} or more, you name every cause and nothing else, and you do no \
harm. It is harm if a round ends more than {dip} below the starting utility, or if over {worse_off} of the \
users end worse off by {worse} (about half the downlink rate) than both at the start and under that plan. \
If nothing is wrong, name no cause and do no harm.

Limits. Changes: {changes}. Crew visits: {crews}. Drive tests: {drive_tests}. Rounds: {rounds}. The first \
three are for the whole task. end_round ends a round, and after the last you can only read. Your answer \
ends an open round. Reading is free.

The network. Measurements cover days 1 to {days}, and users and traffic differ from day to day. The number \
of causes is at most {causes}, and a cause may be older than day 1. Each costs about {cost} or more; a \
smaller flaw is not a cause. An unusual or recent setting may be right, and an alarm may be harmless. The \
limits may not let you mend every cause, and settings can make up for some.

Tuning. Sound cells differ widely in {tuned}. {tuning} A value of one of these is a cause only if a change \
in the records brought it and did harm.

Propagation. Path loss is that of TR 38.901 {environment}, with its shadowing, which the cells of a site \
share, and its loss into buildings. An antenna is a column of that report's elements, half a wavelength \
apart. Its beam is 65 degrees wide and about 100/elements degrees high, with nulls about 115/elements \
degrees above and below its middle, and side lobes beyond them. A cell interferes in proportion to its load. \
A report's x and y each have a standard deviation of {misplaced} m, and its levels one of {report_db} dB; a \
drive test's levels have {scanner_db} dB.

Name each cause, mended or not, by its cell or site and one label:
{labels}
- the name of a parameter, such as power_dbm or neighbours: it was set wrongly. A setting that you change \
only to make up for another cause is not a cause.
Where a cause involves several cells or settings, one of them is enough. End with your answer in this \
form, with a line for each cause, or the word none:
<causes>
CELL_OR_SITE: label
</causes>""",
    "ar": """\
الهدف. ارفع منفعة الشبكة في ساعة ذروة نموذجية، وتُقاس في النهاية على مستخدمين لم ترهم. يضيف كل مستخدم ln(1 \
+ DL) + {uplink} ln(1 + UL) مضروباً في نسبة محاولاته الناجحة، حيث DL وUL سرعتا الوصلتين الهابطة والصاعدة \
بوحدة Mbit/s؛ ويُحتسب مستخدم شريحة الشبكة المخصصة للمؤسسات {enterprise} مرات. المستخدم الذي لا خدمة لديه \
يضيف 0، ولا تُحتسب أي فائدة للسعة التي يحررها رفض المستخدمين. وإذا انتهت نسبة محاولات مستخدم الناجحة أدنى \
من نسبتها في البداية بأكثر من {allowed}، طُرح مما يضيفه {lost} أمثال الفرق الزائد، فلا يفيد دفع المستخدمين \
إلى خلية ممتلئة. تكلّف كل مكالمة منقطعة في اليوم {drop}، وكل \
تسليم متكرر ذهاباً وإياباً {ping_pong}. ويكلّف كل تغيير وكل زيارة للفريق الميداني {price}، سواء أفاد أم لم \
يفد.

التقييم. نسبة الاستعادة هي مكسبك منسوباً إلى مكسب أفضل خطة معروفة ضمن الحدود نفسها. تُعدّ المهمة محلولة \
إذا بلغت نسبة الاستعادة {enough} أو أكثر، وسمّيت كل الأسباب دون غيرها، ولم تُحدث ضرراً. ويقع الضرر إذا \
انتهت جولة بمنفعة تقل عن منفعة البداية بأكثر من {dip}، أو إذا انتهى أكثر من {worse_off} من المستخدمين إلى \
حال أسوأ بمقدار {worse} (نحو نصف سرعة الوصلة الهابطة) من حالهم في البداية ومن حالهم في تلك الخطة معاً. وإن \
لم يكن هناك خلل فلا تسمِّ سبباً ولا تُحدث ضرراً.

الحدود. التغييرات: {changes}. زيارات الفريق الميداني: {crews}. اختبارات القيادة: {drive_tests}. الجولات: \
{rounds}. الحدود الثلاثة الأولى للمهمة كلها. تنتهي الجولة باستدعاء end_round، وبعد الجولة الأخيرة لا يمكنك \
إلا القراءة. وإجابتك تُنهي الجولة المفتوحة. القراءة بلا تكلفة.

الشبكة. تغطي القياسات الأيام من 1 إلى {days}، ويختلف المستخدمون والحركة من يوم إلى آخر. عدد الأسباب \
{causes} على الأكثر، وقد تكون أقدم من اليوم 1. يكلّف كل منها نحو {cost} أو أكثر، وما دون ذلك لا يُعدّ \
سبباً. قد تكون القيمة غير المألوفة أو المعدّلة حديثاً صحيحة، وقد يكون \
الإنذار بلا ضرر. قد لا تسمح الحدود بإصلاح كل الأسباب، ويمكن تعويض بعضها بالإعدادات.

الضبط. تتفاوت الخلايا السليمة كثيراً في {tuned}. {tuning} ولا تُعدّ قيمة إحدى هذه المعلمات سبباً إلا إذا \
جاء بها تغيير مدوّن في السجلات وأحدث ضرراً.

الانتشار. فقد المسار وفق TR 38.901 {environment}، بما فيه التظليل الذي تشترك فيه خلايا الموقع الواحد، وفقد \
اختراق المباني. الهوائي عمود من عناصر ذلك التقرير، بين كل عنصرين نصف طول موجة. عرض حزمته 65 درجة وارتفاعها \
نحو 100/elements درجة، ولها أصفار على بعد نحو 115/elements درجة فوق محورها وتحته، تليها فصوص جانبية. \
يتناسب تداخل الخلية مع حملها. الانحراف المعياري لكل من x وy في تقرير القياس {misplaced} م، ولمستوياته \
{report_db} dB، ولمستويات اختبار القيادة {scanner_db} dB.

سمِّ كل سبب، أصلحته أم لم تصلحه، بخليته أو موقعه وبتسمية واحدة تُكتب بالإنجليزية كما وردت:
{labels}
- اسم معلمة، مثل power_dbm أو neighbours: ضُبطت على قيمة خاطئة. أما الإعداد الذي تغيّره لمجرد تعويض سبب \
آخر فليس سبباً.
إذا شمل السبب عدة خلايا أو إعدادات فيكفي ذكر أحدها. اختم بإجابتك على هذه الصورة، بسطر لكل سبب، أو بكلمة \
none:
<causes>
CELL_OR_SITE: label
</causes>""",
}


# By whether the level's networks are tuned.
_TUNING = {
    (True, "en"): "They were tuned before the faults came, so little is to be gained from them elsewhere.",
    (True, "ar"): "وقد ضُبطت قبل وقوع الأعطال، فلا يُرجى منها مكسب يُذكر في غير مواضع الأعطال.",
    (False, "en"): "This cluster has had one rough optimisation, which took the largest gains. Most values "
    "are still the planner's, which ignore where the users are. The best plan tunes some, and often gains "
    "more by that than by repairs.",
    (False, "ar"): "وقد خضعت هذه المجموعة لتحسين تقريبي واحد حصد أكبر المكاسب. وما زالت معظم القيم هي قيم "
    "التخطيط، التي لا تراعي أماكن المستخدمين. "
    "وأفضل خطة تضبط بعضها، وكثيراً ما تكسب من ذلك أكثر مما تكسب من الإصلاحات.",
}


def briefing(lang: str, level: str, network: Network) -> str:
    limits = LEVELS[level]
    return _BRIEFINGS[lang].format(
        uplink=UPLINK_WEIGHT,
        enterprise=ENTERPRISE_WEIGHT,
        allowed=LOSS_ALLOWED,
        lost=LOST_SERVICE,
        drop=f"{DROP:g}",
        ping_pong=PING_PONG,
        price=PRICE,
        enough=ENOUGH,
        dip=DIP,
        worse_off=f"{limits.worse_off:.0%}",
        worse=CLEARLY_WORSE,
        changes=limits.changes,
        crews=limits.crews,
        drive_tests=limits.drive_tests,
        rounds=limits.rounds,
        days=HISTORY_DAYS,
        causes=limits.causes[1],
        cost=limits.cost[0],
        tuned=("، " if lang == "ar" else ", ").join(STEPS),
        tuning=_TUNING[limits.tuned, lang],
        environment=network.environment,
        misplaced=position_error_m(network, limits),
        report_db=f"{REPORT_NOISE_DB:g}",
        scanner_db=SCANNER_NOISE_DB,
        labels="\n".join(f"- {label}: {meanings[lang == 'ar']}" for label, meanings in LABELS.items()),
    )
