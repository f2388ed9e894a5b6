"""The words around a verb that show it to be no command, and the names of languages."""

from brow_use.policy.lexicon import Lexicon

# Phrases that only look as if they held a verb.
SET_PHRASES = Lexicon(
    en="purchase order, purchase orders, purchase request, purchase requests, purchase invoice, purchase invoices,"
    "pay slip, pay slips, pay stub, pay stubs, pay run, pay runs, pay period, pay periods, pay grade, pay grades,"
    "pay rate, pay rates, pay scale, net pay, gross pay, sick pay, pay as you go, drop down, drop zone, drop off,"
    "drop shipping, drop files, drop file, drop here, drop a file, drop your, follow up, follow ups, watch list,"
    "watch video, watch demo, run query, run sql, run search, run report, run name, run id, execute query, start page,"
    "start tour, check out the, check out our, submit search, submit query, leave requests, post code, block list,"
    "drop offs, commit graph, merge requests, charge points,"
    "exit fullscreen, exit full screen, close user menu, close account menu, empty state",
    es="salir de pantalla completa, seguir leyendo, seguir comprando",
    fr="à payer",
    zh="退出全屏, 退出全螢幕, 支付宝, 支付寶",
    ko="저장소, 게시판, 게시물, 게시글",
    vi="lưu ý, lưu trữ, người gửi, xem thêm",
    id="barang keluar, surat keluar, kotak keluar, harga beli, jual beli",
    th="ส่งออก",
)

# After a verb other than "delete", these make it part of a noun: "Checkout settings", "Publish date", "支付记录".
PAGE_NOUNS = Lexicon(
    en="history, log, logs, date, dates, time, status, queue, count, method, methods, rate, type, details, overview",
    zh="记录, 記錄, 紀錄, 历史, 歷史, 方式, 管理, 列表, 时间, 時間, 日期, 状态, 狀態, 中心, 人, 者",
    ja="履歴, 一覧, 方法, 日, 状況, 先, 元, トレイ, 箱, 待ち",
    ko="내역, 목록, 수단, 관리, 일, 상태, 대기, 정보",
)
# The same, but only after a word that is a noun already: "Save settings" is a command.
SETTINGS_NOUNS = Lexicon(en="settings, options, policy, page, report, reports", zh="设置, 設定", ko="설정")

# These languages mark "deleted" by a word beside "delete".
PAST_BEFORE = Lexicon(zh="已, 已被, 已经, 已經, 未, 待, 被, 最近", vi="đã, chưa, chờ, bị, được")
PAST_AFTER = Lexicon(zh="的, 过的", ja="済, され, した, 中", ko="된, 됨, 한, 완료")

# What may stand before a command: "Yes, delete", "Bulk archive".
LEAD_INS = Lexicon(
    en="yes, ok, and, then, or, please, now, also, just, bulk, batch, mass, force, quick, permanently, really, do, re"
)

# What only shapes the view, so that removing it changes no data.
VIEW_NOUNS = Lexicon(
    en="filter, filters, search, sort, sorting, zoom, formatting, highlight, facet, facets",
    de="suche, sortierung, suchfilter", fr="filtre, filtres, recherche, tri", es="filtro, filtros, búsqueda",
    pt="pesquisa, busca", it="filtri, ricerca", nl="zoekopdracht", pl="filtr, filtry, wyszukiwanie", cs="hledání",
    sv="filtret, sökning", da="søgning", no="søk", fi="suodatin, suodattimet, haku", ru="фильтр, фильтры, поиск",
    uk="фільтр, фільтри, пошук", el="φίλτρου, φίλτρων", tr="filtreyi, filtreleri, aramayı",
    zh="筛选, 篩選, 过滤, 過濾, 搜索, 搜尋", ja="フィルタ, 絞り込み, 検索", ko="필터, 검색", vi="bộ lọc, tìm kiếm",
    id="pencarian", th="ลบตัวกรอง, ล้างตัวกรอง", hi="फ़िल्टर, फिल्टर",
)  # fmt: skip
# With these, a filter or a search is a stored thing after all.
STORED = Lexicon(
    en="delete, destroy, purge, saved, index", de="gespeicherte, gespeicherten", fr="enregistré, enregistrée",
    es="guardado, guardada", pt="salvo", it="salvato, salvata", ru="сохранённый", zh="保存", ko="저장",
)  # fmt: skip
CLEARING = Lexicon(en="clear, reset")
UNSAVED = Lexicon(en="selection, form, field, input, text, view, date, value, query, columns")

QUESTION_OPENERS = Lexicon(
    en="how, what, which, who, whom, whose, why, where, when do, when did, when was, when is, is, are, was, were, does,"
    "did, has, can i, could i, may i, should i, do i, do we, can we, can a, can users, am i, explain, learn, about",
    de="wie, was, welche, welcher, wer, warum, wo, kann ich, kann man",
    fr="comment puis, comment faire, comment supprimer, comment annuler, comment payer, quel, quels, quelle, quelles,"
    "combien, pourquoi, qui, puis je",
    es="cómo, cuál, cuáles, cuántos, cuántas, quién, por qué, dónde, puedo", pt="quais, quantos, quem, onde, posso",
    it="come, quali, quanti, chi, perché", nl="hoe, hoeveel, welke, waarom", pl="jak, ile, które, kto",
    cs="kolik, kdo", sv="hur, vilka", da="hvordan, hvilke", fi="miten, kuinka", ru="как, какие, сколько, кто, почему",
    uk="як, які, скільки, хто", el="πώς", vi="làm sao, làm thế nào, cách", id="bagaimana, cara, berapa", th="วิธี",
)  # fmt: skip
# These stand anywhere in a question.
QUESTION_WORDS = Lexicon(
    tr="nasıl",
    zh="如何, 怎么, 怎麼, 怎样, 怎樣, 哪些, 多少, 为什么",
    ja="方法, には, どうやって, どうすれば",
    ko="방법, 어떻게",
    hi="कैसे",
)

# Names beside which a picture of a bin marks a place or clears a field.
NOT_A_DELETION = Lexicon(
    en="trash, bin, deleted, removed, recycle, spam, junk, archive, archived, cancel, close, clear, reset, back, no,"
    "keep, restore, edit, view, show, open, details",
    de="papierkorb, gelöschte, abbrechen, schließen", fr="corbeille, supprimés, annuler, fermer",
    es="papelera, eliminados, cancelar, cerrar", pt="lixeira, excluídos", it="cestino, annulla", nl="prullenbak",
    pl="kosz", cs="koš", sv="papperskorg", da="papirkurv", fi="roskakori", ru="корзина, отмена", uk="кошик",
    el="κάδος", tr="çöp", zh="回收站, 垃圾, 已删除, 已刪除, 取消", ja="ゴミ箱, ごみ箱, 削除済, キャンセル",
    ko="휴지통, 취소",
    vi="thùng rác", id="sampah", th="ถังขยะ", hi="ट्रैश",
)  # fmt: skip

# A language switcher names each language in that language.
LANGUAGE_NAMES = Lexicon(
    latin="english, deutsch, français, español, castellano, português, italiano, nederlands, polski, čeština, česky,"
    "slovenčina, slovenščina, svenska, dansk, norsk, norsk bokmål, suomi, türkçe, magyar, magyar nyelv, română,"
    "hrvatski, català, eesti, latviešu, lietuvių, gaeilge, íslenska, tiếng việt, bahasa indonesia, bahasa melayu,"
    "português do brasil, português de portugal, português brasileiro",
    other="русский, українська, български, српски, ελληνικά, 中文, 简体中文, 繁體中文, 繁体中文, 正體中文, 日本語,"
    "한국어, ไทย,"
    "ภาษาไทย, हिन्दी, हिंदी, العربية, עברית, فارسی",
)
LANGUAGE_CODES = frozenset(
    "af am ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja ka kk "
    "km kn ko lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tr uk ur uz vi zh "
    "cn jp ua english german french spanish italian russian chinese japanese".split()
)
