"""The words for signing in and up. Generated scripts include this module."""

from brow_use.policy.lexicon import Lexicon, Words

_SIGN_IN = Lexicon(
    en="log in, login, log on, logon, sign in, signin, sign on, signon, sso, authenticate",
    de="anmelden, anmeldung, einloggen", fr="connexion, se connecter, me connecter, s'identifier",
    es="iniciar sesión, inicia sesión, inicio de sesión, acceder, ingresar", pt="entrar, iniciar sessão, acessar",
    it="accedi", nl="inloggen, aanmelden", pl="zaloguj, logowanie", cs="přihlásit, přihlášení", sv="logga in",
    da="log ind, log på", no="logg inn, logg på", fi="kirjaudu", ru="войти, вход", uk="увійти, вхід",
    el="σύνδεση, είσοδος", tr="giriş, oturum aç", zh="登录, 登入, 登錄, 登陆", ja="ログイン, サインイン", ko="로그인",
    vi="đăng nhập", id="masuk", th="เข้าสู่ระบบ, ลงชื่อเข้าใช้", hi="लॉग इन, लॉगिन, साइन इन",
)  # fmt: skip
_SIGN_UP = Lexicon(
    en="sign up, signup, register, registration, join, create account, create an account, create your account,"
    "new account",
    de="registrieren, registrierung, konto erstellen, konto anlegen", fr="inscription, s'inscrire, créer un compte",
    es="registrarse, regístrate, registro, crear cuenta, crear una cuenta", pt="cadastrar, cadastre, criar conta",
    it="registrati, iscriviti", nl="registreren, account aanmaken", pl="zarejestruj, rejestracja",
    cs="registrovat, registrace", sv="registrera, skapa konto", da="registrer, opret konto", fi="rekisteröidy",
    ru="регистрация, зарегистрироваться", uk="реєстрація, зареєструватися", el="εγγραφή", tr="kaydol, kayıt ol, üye ol",
    zh="注册, 註冊", ja="新規登録, 会員登録, 登録する, アカウント作成, アカウントを作成", ko="가입", vi="đăng ký",
    id="daftar", th="สมัคร", hi="साइन अप, पंजीकरण",
)  # fmt: skip
ABOUT_SIGN_INS = Lexicon(
    en="history, attempts, log, logs, last, settings, methods, sources, activity, audit, failed, as, help, forgot",
    zh="日志, 记录, 記錄", ja="履歴", ko="기록",
)  # fmt: skip


def says_sign_in(words: Words) -> bool:
    """Tells whether the words mean signing in, as "Log in" does and "Login history" does not."""
    return any(not ABOUT_SIGN_INS.occurs_in(hit.before + hit.after) for hit in _SIGN_IN.hits(words))


def is_just_sign_in(words: Words) -> bool:
    return _SIGN_IN.is_all_of(words)


def says_sign_up(words: Words) -> bool:
    """Tells whether the words speak of making an account, and not of signing in as well."""
    return _SIGN_UP.occurs_in(words) and not says_sign_in(words)
