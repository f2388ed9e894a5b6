"""Recognises fields, buttons and banners by their text."""

import re

from brow_use.policy.addresses import routes_of
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import Lexicon, Words, words_of
from brow_use.policy.sign_in_words import ABOUT_SIGN_INS, says_sign_in
from brow_use.policy.words import DELETE, SAVE, SIGN_OUT

_SEARCH = Lexicon(
    en="search, searchbox, searchbar, find, filter, filters, look up, lookup, keyword, keywords",
    de="suche, suchen, durchsuchen, suchbegriff, filtern", fr="recherche, rechercher, chercher, filtrer",
    es="buscar, búsqueda, filtrar", pt="pesquisar, pesquisa, busca, procurar", it="cerca, ricerca, filtra",
    nl="zoek, zoeken", pl="szukaj, wyszukaj, filtruj", cs="hledat, vyhledat, hledání, vyhledávání", sv="sök",
    da="søg", no="søk", fi="hae, haku, etsi", ru="поиск, найти, искать, фильтр", uk="пошук, знайти, шукати",
    el="αναζήτηση", tr="ara, arama", zh="搜索, 搜尋, 查找, 查询, 查詢, 筛选, 篩選", ja="検索, 絞り込", ko="검색, 찾기",
    vi="tìm kiếm, tìm", id="cari, pencarian", th="ค้นหา", hi="खोज, खोजें",
)  # fmt: skip
_NOT_SEARCH = Lexicon(en="replace, saved, filter name, search name, name of the filter")
_APPLY = Lexicon(
    en="apply, ok, done, go, show, show results, view results, see results, update results",
    de="anwenden, übernehmen, fertig", fr="appliquer, afficher", es="aplicar, aceptar",
    it="applica", nl="toepassen", pl="zastosuj", cs="použít", sv="tillämpa", ru="применить, показать",
    uk="застосувати", tr="uygula", zh="应用, 套用, 确定, 確定", ja="適用", ko="적용",
)  # fmt: skip
_FURTHER = Lexicon(
    en="more, all, advanced, other, additional, show, show more, show all", de="weitere, mehr, alle, erweiterte",
    fr="plus de, avancée", es="más, avanzada", pt="mais, avançada", it="avanzata", nl="meer", zh="更多, 高级",
)  # fmt: skip
_CONTINUE = Lexicon(
    en="next, continue, proceed", de="weiter, fortfahren", fr="suivant, continuer", es="siguiente, continuar",
    pt="próximo, seguinte, avançar", it="avanti, continua, prosegui", nl="volgende, doorgaan, verder",
    pl="dalej, kontynuuj", cs="další, pokračovat", sv="nästa, fortsätt", da="næste, fortsæt", no="neste, fortsett",
    fi="seuraava, jatka", ru="далее, продолжить", uk="далі, продовжити", el="επόμενο, συνέχεια", tr="ileri, devam",
    zh="下一步, 继续, 繼續", ja="次へ, 続行, 続ける", ko="다음, 계속", vi="tiếp theo, tiếp tục",
    id="lanjut, lanjutkan, berikutnya, selanjutnya", th="ถัดไป, ดำเนินการต่อ", hi="आगे, अगला, जारी रखें",
)  # fmt: skip
_BACK = Lexicon(
    en="back, go back, return", de="zurück", fr="retour", es="volver, atrás", pt="voltar", it="indietro", nl="terug",
    pl="wstecz", ru="назад", zh="返回", ja="戻る", ko="뒤로",
)  # fmt: skip
_AFTER_CONTINUE = Lexicon(en="step, with email, with password, with username", tr="et", hi="बढ़ें")
_COOKIES = re.compile(
    r"cookie|\b(consent|gdpr|dsgvo|rgpd|einwilligung|consentement|consentimiento|ciastecz|evaste|kakor\b|cerez|"
    r"informasjonskaps|куки|кукі|kuki\b|we value your privacy|your privacy choices)|クッキー|쿠키|คุกกี้|कुकी"
)
_REFUSE = Lexicon(
    en="reject, decline, refuse, deny, disagree, necessary, essential, essentials, required only, only required,"
    "without accepting, do not accept, don't accept, do not agree, do not consent, no thanks, opt out",
    de="ablehnen, notwendige, erforderliche, essenzielle", fr="refuser, sans accepter, nécessaires, essentiels",
    es="rechazar, necesarias, esenciales", pt="rejeitar, recusar, necessários, essenciais",
    it="rifiuta, necessari, senza accettare", nl="weigeren, afwijzen, noodzakelijke", pl="odrzuć, niezbędne",
    cs="odmítnout, nezbytné", sv="avvisa, neka, nödvändiga", da="afvis, nødvendige", no="avvis, avslå",
    fi="hylkää, välttämättömät", ru="отклонить, отказаться, необходимые", uk="відхилити, необхідні",
    el="απόρριψη, απαραίτητα", tr="reddet, gerekli", zh="拒绝, 拒絕, 必要, 不同意", ja="拒否, 必須, 同意しない",
    ko="거부, 필수", vi="từ chối, cần thiết", id="tolak", th="ปฏิเสธ", hi="अस्वीकार",
)  # fmt: skip
_DISMISS = Lexicon(
    en="close, dismiss, hide, not now", de="schließen", fr="fermer", es="cerrar", pt="fechar", it="chiudi",
    nl="sluiten", pl="zamknij", cs="zavřít", sv="stäng", da="luk", no="lukk", fi="sulje", ru="закрыть", uk="закрити",
    el="κλείσιμο", tr="kapat", zh="关闭, 關閉", ja="閉じる", ko="닫기", vi="đóng", id="tutup", th="ปิด", hi="बंद करें",
)  # fmt: skip
_ACCEPT = Lexicon(
    en="accept, agree, allow, ok, okay, got it, understood, i understand, i consent",
    de="akzeptieren, zustimmen, annehmen, einverstanden, verstanden, erlauben, zulassen",
    fr="accepter, accepte, d'accord, compris, autoriser", es="aceptar, acepto, entendido, de acuerdo, permitir",
    pt="aceitar, aceito, concordo, entendi", it="accetta, accetto, ho capito", nl="accepteren, akkoord, toestaan",
    pl="akceptuj, akceptuję, zaakceptuj, zgadzam, rozumiem", cs="přijmout, souhlasím, rozumím",
    sv="acceptera, godkänn, tillåt", da="tillad", no="godta, aksepter", fi="hyväksy, salli",
    ru="принять, принимаю, согласен, понятно, хорошо, ок", uk="прийняти, погоджуюсь, зрозуміло", el="αποδοχή, συμφωνώ",
    tr="kabul, tamam, anladım", zh="接受, 同意, 知道了, 允许, 允許", ja="承諾, 許可, 受け入れ, 了解",
    ko="동의, 수락, 허용, 확인",
    vi="chấp nhận, đồng ý", id="terima, setuju", th="ยอมรับ, ตกลง", hi="स्वीकार, ठीक है",
)  # fmt: skip
_MORE_CHOICES = Lexicon(
    en="settings, preferences, manage, customize, customise, options, policy, more, details, about, subscribe, pay",
    de="einstellungen, anpassen, abonnieren", fr="paramètres, personnaliser, abonner", es="configurar, configuración",
    it="impostazioni, personalizza, abbonati", nl="instellingen", pl="ustawienia", ru="настройки", zh="设置, 設定",
    ko="설정",
)  # fmt: skip
_USERNAME = Lexicon(
    en="user, username, userid, login, email, e mail, mail, account, identifier, uid, uname",
    de="benutzer, benutzername, nutzername, anmeldename, kennung", fr="utilisateur, identifiant, courriel",
    es="usuario, correo", pt="utilizador", it="utente", nl="gebruiker, gebruikersnaam, mailadres",
    pl="użytkownik, użytkownika", cs="uživatel, uživatelské", sv="användarnamn, e post, e postadress", da="brugernavn",
    no="brukernavn", fi="käyttäjätunnus, käyttäjänimi, sähköposti", ru="логин, пользователь, пользователя, почта",
    uk="логін, користувача, пошта", el="χρήστη", tr="kullanıcı, e posta",
    zh="用户, 用戶, 使用者, 账号, 帳號, 账户, 邮箱, 郵件, 邮件", ja="ユーザ, メール, アカウント, ログインid",
    ko="아이디, 사용자, 이메일",
    vi="tên đăng nhập, người dùng, tài khoản", id="pengguna", th="ชื่อผู้ใช้, อีเมล", hi="उपयोगकर्ता, ईमेल",
)  # fmt: skip
_NOT_USERNAME = Lexicon(en="password, passwd, pass, pwd, code, otp, token, captcha")


def means_search(text: str) -> bool:
    """Tells whether the text speaks of searching or filtering and of nothing more, unlike "Save search"."""
    words = words_of(text)
    if words in (("q",), ("query",)) or text.strip() in ("🔍", "🔎"):
        return True
    return _SEARCH.occurs_in(words) and not _NOT_SEARCH.occurs_in(words) and not _also_acts(words)


def applies_filters(text: str) -> bool:
    """Tells a filter panel's Apply from "Clear filters" and "Apply as default"."""
    rest = _beside_search(text)
    return _APPLY.is_all_of(rest) if rest else means_search(text)


def only_names_filters(text: str) -> bool:
    """Tells "Filters (2)" and "More filters" from "Run filters" and "New filter"."""
    rest = _beside_search(text)
    return means_search(text) and (not rest or _FURTHER.is_all_of(rest))


def _beside_search(text: str) -> Words:
    return tuple(word for word in words_of(text) if not (word.isdecimal() or _SEARCH.is_all_of((word,))))


def means_sign_in(text: str) -> bool:
    """Tells whether a control's name or a URL's path speaks of signing in. A query such as `?next=/login` does not."""
    if not re.match(r"https?://|[/#]", text):
        return _names_sign_in(words_of(text))
    segments = [words_of(segment) for route in routes_of(text) for segment in route.segments]
    if any(_also_acts(words) for words in segments) or (segments and ABOUT_SIGN_INS.is_all_of(segments[-1])):
        return False
    return any(map(_names_sign_in, segments)) or segments[-2:] in ([("session",), ("new",)], [("sessions",), ("new",)])


def _names_sign_in(words: Words) -> bool:
    return says_sign_in(words) and not _also_acts(words)


def _also_acts(words: Words) -> bool:
    return any(command.is_sure for command in commands_in(words, (DELETE, SAVE, SIGN_OUT)))


def means_continue(text: str) -> bool:
    """Tells whether the text leads to a form's next step, unlike "Continue with Google" or "Save and continue"."""
    hits = _CONTINUE.hits(words_of(text))
    return any(not hit.before and (not hit.after or _AFTER_CONTINUE.is_all_of(hit.after)) for hit in hits)


def means_back(text: str) -> bool:
    """Tells whether the text says Back and names no place, unlike "Back to orders"."""
    return _BACK.is_all_of(words_of(text))


def mentions_cookies(text: str) -> bool:
    return bool(_COOKIES.search(" ".join(words_of(text))))


def consent_rank(name: str) -> int | None:
    """Ranks a cookie banner's button: 0 if it refuses, 1 if it closes, 2 if it accepts, and else None."""
    words = words_of(name)
    if _MORE_CHOICES.occurs_in(words):
        return None
    if _REFUSE.occurs_in(words):
        return 0
    # "Accept and close" accepts.
    if _ACCEPT.occurs_in(words):
        return 2
    return 1 if _DISMISS.occurs_in(words) or name.strip() in ("×", "✕", "✖", "x", "X") else None


def means_username(text: str) -> bool:
    words = words_of(text)
    return _USERNAME.occurs_in(words) and not _NOT_USERNAME.occurs_in(words)
