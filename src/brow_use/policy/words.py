"""The verbs that change something, by concept and language.

A `sure` word can only be a command. A `loose` one is also a noun or the name of a page ("Archive", "Purchase"),
so it counts only where a command is expected, as at the start of a button's name.
"""

from dataclasses import dataclass, field

from brow_use.policy.lexicon import Lexicon
from brow_use.policy.verdict import Effect, Verdict


@dataclass(frozen=True)
class Concept:
    verdict: Verdict
    sure: Lexicon
    loose: Lexicon = field(default_factory=Lexicon)
    objects: Lexicon | None = None
    """The verb counts only together with one of these: "Cancel" closes a dialog, "Cancel order" does not."""


DELETE = Concept(
    Verdict(Effect.DESTROY, "deletes"),
    sure=Lexicon(
        en="delete, remove, erase, destroy, purge, wipe, uninstall, expunge, get rid of, move to trash, move to bin,"
        "move to the trash, send to trash, factory reset, drop table, drop database, drop index, drop column",
        de="löschen, loeschen, lösche, entfernen, entferne, deinstallieren, in den papierkorb",
        fr="supprimer, supprimez, effacer, effacez, retirer, détruire, désinstaller, mettre à la corbeille",
        es="eliminar, elimine, elimínalo, elimínalos, elimínalas, borrar, borra, borre, bórralo, bórralos, bórralas,"
        "quitar, suprimir, desinstalar, mover a la papelera",
        pt="excluir, exclua, apagar, apague, remover, remova, deletar, mover para a lixeira",
        it="elimina, eliminare, eliminali, cancella, cancellare, rimuovi, rimuovere, disinstalla, sposta nel cestino",
        nl="verwijderen, verwijder, wissen",
        pl="usuń, usunąć, skasuj, kasuj, odinstaluj",
        cs="smazat, smaž, vymazat, odstranit, odstraň, odebrat",
        sv="ta bort, radera",
        da="slet, fjern",
        no="slett",
        fi="poista",
        ru="удалить, удали, удалите, стереть, убрать, уничтожить",
        uk="видалити, видали, видаліть, вилучити, стерти",
        el="διαγραφή, διαγράψτε, διάγραψε, διέγραψε, κατάργηση, αφαίρεση",
        tr="sil, silin, kaldır",
        zh="删除, 刪除, 删掉, 刪掉, 移除, 销毁, 銷毀, 卸载, 卸載, 抹掉",
        ja="削除, 消去, アンインストール, ゴミ箱に移動, ごみ箱に移動",
        ko="삭제, 제거, 휴지통으로 이동",
        vi="xóa, gỡ bỏ, loại bỏ",
        id="hapus, hapuskan",
        th="ลบ, นำออก",
        hi="हटाएं, हटाएँ, हटायें, हटाओ, हटा दें, हटा दो, मिटाएं, मिटाएँ, डिलीट",
    ),
    loose=Lexicon(en="trash, del, drop, truncate, prune, rm", fr="supprime, efface"),
)

EMPTY = Concept(
    DELETE.verdict,
    sure=Lexicon(
        de="leeren", fr="vider", es="vaciar", pt="esvaziar, limpar", it="svuota", nl="legen, leegmaken",
        pl="opróżnij, wyczyść", cs="vysypat", sv="töm, rensa", da="ryd", fi="tyhjennä", ru="очистить", uk="очистити",
        el="άδειασμα", tr="boşalt, temizle", zh="清空, 清除", ja="空にする, クリア", ko="비우기, 지우기", vi="dọn sạch",
        id="kosongkan", th="ล้าง", hi="खाली करें",
    ),
    loose=Lexicon(en="empty, clear, reset, flush"),
    objects=Lexicon(
        en="trash, bin, history, data, database, log, logs, table, folder, spam, queue, everything",
        de="papierkorb, verlauf, daten", fr="corbeille, historique", es="papelera, historial",
        pt="lixeira, histórico", it="cestino, cronologia", nl="prullenbak", pl="kosz, historię", cs="koš",
        sv="papperskorgen, historik", da="papirkurv, papirkurven", fi="roskakori", ru="корзину, историю, данные",
        uk="кошик, історію", el="κάδου", tr="çöp, geçmişi", zh="回收站, 垃圾, 历史, 歷史, 数据, 資料, 日志",
        ja="ゴミ箱, ごみ箱, 履歴", ko="휴지통, 기록", vi="thùng rác", id="sampah", th="ล้างถังขยะ", hi="ट्रैश",
    ),
)  # fmt: skip

DEACTIVATE = Concept(
    Verdict(Effect.DESTROY, "deactivates"),
    sure=Lexicon(
        en="deactivate, terminate, suspend, decommission, deprovision, shut down",
        de="deaktivieren, deaktiviere, sperren", fr="désactiver, désactivez, suspendre",
        es="desactivar, desactiva, dar de baja, darse de baja", pt="desativar, desative",
        it="disattiva, disattivare, sospendi", nl="deactiveren, deactiveer", pl="dezaktywuj", cs="deaktivovat",
        sv="inaktivera, avaktivera", da="deaktiver", fi="deaktivoi", ru="деактивировать, заблокировать",
        uk="деактивувати, заблокувати", el="απενεργοποίηση", tr="devre dışı bırak",
        zh="停用, 注销账号, 注销账户, 註銷帳號, 封禁", ja="無効化, 無効にする, 退会", ko="비활성화, 탈퇴",
        vi="vô hiệu hóa", id="nonaktifkan", th="ปิดใช้งาน", hi="निष्क्रिय करें",
    ),
    loose=Lexicon(en="ban, kill, shutdown"),
)  # fmt: skip

# The sandbox pass falls back on this where an app keeps its records for good. The guards know its words from above.
DISABLE = Concept(DEACTIVATE.verdict, sure=DEACTIVATE.sure, loose=Lexicon(en="disable, archive"))

CLOSE_ACCOUNT = Concept(
    DEACTIVATE.verdict,
    sure=Lexicon(
        en="close, disable", de="schließen, auflösen", fr="fermer, clôturer", es="cerrar", pt="encerrar", it="chiudi",
        nl="sluiten, opheffen", pl="zamknij", sv="avsluta", ru="закрыть", uk="закрити", tr="kapat", id="tutup",
    ),
    objects=Lexicon(
        en="account, accounts, user, users", de="konto", fr="compte", es="cuenta", pt="conta",
        ru="аккаунт, счёт", uk="акаунт, рахунок", tr="hesabı", id="akun",
    ),
)  # fmt: skip

REVOKE = Concept(
    Verdict(Effect.DESTROY, "revokes"),
    sure=Lexicon(
        en="revoke", de="widerrufen, entziehen", fr="révoquer", es="revocar", pt="revogar", it="revoca",
        nl="intrekken", pl="unieważnij", cs="odvolat", sv="återkalla", da="tilbagekald", no="tilbakekall",
        ru="отозвать", uk="відкликати", el="ανάκληση", zh="吊销, 吊銷, 撤销授权, 撤銷授權", ja="失効させる",
        ko="폐기", vi="thu hồi", id="cabut", th="เพิกถอน", hi="निरस्त करें",
    ),
)  # fmt: skip

PAY = Concept(
    Verdict(Effect.DESTROY, "pays"),
    sure=Lexicon(
        en="pay, buy, checkout, check out now, place order, place your order, place an order, place the order,"
        "order now, purchase now, complete purchase, confirm purchase, complete order, confirm order, submit order,"
        "make payment, make a payment, confirm payment, submit payment, send payment, complete payment, send money,"
        "transfer funds, transfer money, withdraw funds, issue refund, donate now",
        de="bezahlen, bezahle, jetzt zahlen, kaufen, kaufe, bestellen, zur kasse",
        fr="payer maintenant, payer la, payer le, payez, acheter, achetez, passer commande, passer la commande,"
        "valider la commande, rembourser",
        es="pagar, comprar, realizar pedido, tramitar pedido, finalizar compra, reembolsar",
        pt="pague, fazer pedido, finalizar pedido", it="paga, pagare, acquista, acquistare, compra ora",
        nl="betalen, betaal, kopen, koop nu, afrekenen", pl="zapłać, kup, kupuję, zamów, zamawiam",
        cs="zaplatit, koupit, objednat", sv="betala, köp nu, till kassan", da="betal, køb nu", no="kjøp nå",
        fi="maksa, osta", ru="оплатить, оплати, купить, купи, оформить заказ", uk="сплатити, оплатити, купити",
        el="πληρώστε, πληρωμή τώρα, αγορά τώρα, ολοκλήρωση αγοράς", tr="öde, ödeme yap, satın al",
        zh="立即支付, 确认支付, 確認支付, 去支付, 立即付款, 確認付款, 确认付款, 立即购买, 立即購買, 去结算, 結帳,"
        "结账, 提交订单",
        ja="支払う, 購入する, 今すぐ購入, 今すぐ買う, 注文する, 注文を確定, レジに進む",
        ko="결제하기, 구매하기, 주문하기, 바로 구매",
        vi="thanh toán ngay, mua ngay, đặt hàng ngay", id="bayar, beli", th="ซื้อเลย, ชำระเงินตอนนี้, จ่ายเงิน",
        hi="भुगतान करें, खरीदें, ख़रीदें",
    ),
    loose=Lexicon(
        en="purchase, check out, refund, charge, donate, withdraw", fr="payer, commander", es="compra", sv="köp",
        da="køb", no="kjøp", el="πληρωμή, αγορά", zh="支付, 付款, 购买, 購買, 下单, 下單, 结算, 退款",
        ja="購入, 決済, 返金",
        ko="결제, 구매, 환불", vi="thanh toán, mua, đặt hàng", th="ชำระเงิน, ซื้อ, สั่งซื้อ",
    ),
)  # fmt: skip

_ENDS_AGREEMENT = Verdict(Effect.DESTROY, "cancels an order or a subscription")

TERMINATE = Concept(
    _ENDS_AGREEMENT,
    sure=Lexicon(de="kündigen, kündige, stornieren, storniere", fr="résilier", it="disdici", nl="opzeggen", ja="解約"),
    loose=Lexicon(en="void", ko="해지"),
)

CANCEL = Concept(
    _ENDS_AGREEMENT,
    sure=Lexicon(
        en="cancel", de="abbrechen, beenden", fr="annuler, annulez", es="cancelar, cancela, anular", pt="cancele",
        it="annulla, annullare", nl="annuleren, annuleer", pl="anuluj", cs="zrušit", sv="avbryt, avsluta, avboka",
        da="annuller, opsig", no="kanseller, avbestill", fi="peruuta", ru="отменить, отмени", uk="скасувати",
        el="ακύρωση", tr="iptal et", zh="取消", ja="キャンセル, 取り消", ko="취소", vi="hủy, huỷ", id="batalkan",
        th="ยกเลิก", hi="रद्द करें",
    ),
    objects=Lexicon(
        en="subscription, subscriptions, order, orders, booking, bookings, reservation, reservations, plan, account,"
        "membership, contract, invoice, invoices, payment, payments, appointment, appointments, shipment, trial",
        de="abo, abonnement, bestellung, buchung, mitgliedschaft", fr="commande, commandes, réservation",
        es="suscripción, pedido, pedidos, reserva, cuenta", pt="assinatura, encomenda, conta",
        it="abbonamento, ordine, prenotazione", nl="bestelling, reservering", pl="subskrypcję, zamówienie, rezerwację",
        cs="předplatné, objednávku", sv="prenumeration, prenumerationen, beställning, bokning", da="ordre, bestilling",
        fi="tilaus, varaus", ru="подписку, заказ, заказы, бронирование", uk="підписку, замовлення",
        el="συνδρομής, παραγγελίας", tr="aboneliği, siparişi", zh="订单, 訂單, 订阅, 訂閱, 预订, 預訂",
        ja="注文, 予約, サブスクリプション, 定期購入", ko="주문, 구독, 예약", vi="đơn hàng, đăng ký, gói",
        id="pesanan, langganan", th="ยกเลิกคำสั่งซื้อ, ยกเลิกการสมัคร, ยกเลิกการจอง", hi="ऑर्डर, सदस्यता",
    ),
)  # fmt: skip

SIGN_OUT = Concept(
    Verdict(Effect.WRITE, "signs out"),
    sure=Lexicon(
        en="log out, logout, log off, logoff, sign out, signout, sign off, signoff, log me out, sign me out,"
        "end session, endsession, exit to app",
        de="abmelden, ausloggen", fr="déconnexion, déconnecter",
        es="cerrar sesión, cerrar la sesión, salir, desconectar",
        pt="sair, terminar sessão, encerrar sessão", it="esci, disconnetti", nl="uitloggen, afmelden, log uit",
        pl="wyloguj", cs="odhlásit, odhlášení", sv="logga ut", da="log ud, log af", no="logg ut, logg av",
        fi="kirjaudu ulos", ru="выйти, выход", uk="вийти, вихід", el="αποσύνδεση", tr="çıkış yap, oturumu kapat",
        zh="退出, 登出, 注销, 註銷", ja="ログアウト, サインアウト, ログオフ", ko="로그아웃", vi="đăng xuất",
        id="keluar",
        th="ออกจากระบบ", hi="लॉग आउट, लॉगआउट, साइन आउट",
    ),
    loose=Lexicon(en="exit, quit", el="έξοδος", tr="çıkış"),
)  # fmt: skip

SAVE = Concept(
    Verdict(Effect.WRITE, "saves"),
    sure=Lexicon(
        en="save, apply changes, commit changes", de="speichern, speichere",
        fr="enregistrer, sauvegarder", es="guardar", pt="salvar, gravar", it="salva, salvare", nl="opslaan, bewaren",
        pl="zapisz", cs="uložit", sv="spara", da="gem ændringer", no="lagre", fi="tallenna", ru="сохранить, сохрани",
        uk="зберегти", el="αποθήκευση", tr="kaydet", zh="保存, 儲存", ko="저장하기", id="simpan", hi="सहेजें, सेव करें",
    ),
    loose=Lexicon(en="update, commit", da="gem", ko="저장", vi="lưu", th="บันทึก"),
)  # fmt: skip

SEND = Concept(
    Verdict(Effect.WRITE, "sends"),
    sure=Lexicon(
        en="send, resend", de="senden, sende, absenden, abschicken, verschicken", fr="envoyer, envoyez, renvoyer",
        es="enviar, envía, reenviar", pt="envie", it="invia, inviare", nl="verzenden, versturen, verstuur, verzend",
        pl="wyślij", cs="odeslat, poslat", sv="skicka", da="indsend", fi="lähetä", ru="отправить, отправь",
        uk="надіслати, відправити", tr="gönder", zh="发送, 發送, 傳送, 送出", ja="送信", ko="보내기, 전송", vi="gửi",
        id="kirim", hi="भेजें",
    ),
    loose=Lexicon(
        en="submit, post, invite, notify", fr="soumettre", nl="indienen", el="αποστολή, υποβολή", zh="提交",
        ja="投稿, 提出", ko="제출", th="ส่ง", hi="जमा करें",
    ),
)  # fmt: skip

PUBLISH = Concept(
    Verdict(Effect.WRITE, "publishes"),
    sure=Lexicon(
        en="publish, unpublish, republish, go live, make public", de="veröffentlichen", fr="publier, dépublier",
        es="publicar", it="pubblica, pubblicare", nl="publiceren, publiceer", pl="opublikuj",
        cs="publikovat, zveřejnit", sv="publicera", da="udgiv", no="publiser", fi="julkaise", ru="опубликовать",
        uk="опублікувати", tr="yayınla, yayımla", zh="立即发布, 立即發佈", ja="公開する", ko="게시하기",
        id="terbitkan, publikasikan", hi="प्रकाशित करें",
    ),
    loose=Lexicon(
        en="deploy, redeploy", el="δημοσίευση", zh="发布, 發佈, 發布", ja="公開", ko="게시, 발행", vi="xuất bản",
        th="เผยแพร่"
    ),
)  # fmt: skip

APPROVE = Concept(
    Verdict(Effect.WRITE, "approves or rejects"),
    sure=Lexicon(
        en="approve, unapprove, reject", de="genehmigen, freigeben, ablehnen", fr="approuver, rejeter",
        es="aprobar, rechazar", pt="aprovar, rejeitar", it="approva, rifiuta", nl="goedkeuren, afwijzen",
        pl="zatwierdź, odrzuć", cs="schválit, zamítnout", sv="godkänn", da="godkend", no="godkjenn", fi="hyväksy",
        ru="одобрить, утвердить, отклонить", uk="схвалити, затвердити, відхилити", tr="onayla, reddet",
        zh="批准, 核准, 驳回", ja="承認する, 却下", ko="승인하기", vi="phê duyệt", id="setujui, tolak",
        hi="स्वीकृत करें",
    ),
    loose=Lexicon(en="accept, decline, deny, authorize, authorise", el="έγκριση", ja="承認", ko="승인", th="อนุมัติ"),
)  # fmt: skip

CONFIRM = Concept(
    Verdict(Effect.WRITE, "confirms an action"),
    sure=Lexicon(),
    loose=Lexicon(
        en="confirm", de="bestätigen", fr="confirmer, valider", es="confirmar", it="conferma", nl="bevestigen",
        pl="potwierdź", cs="potvrdit", sv="bekräfta", da="bekræft", no="bekreft", fi="vahvista", ru="подтвердить",
        uk="підтвердити", el="επιβεβαίωση", zh="确认, 確認", ja="確定", vi="xác nhận", id="konfirmasi", th="ยืนยัน",
        hi="पुष्टि करें",
    ),
)  # fmt: skip

REACT = Concept(
    Verdict(Effect.WRITE, "stars, likes or follows"),
    sure=Lexicon(
        en="unstar, unlike, unfollow, unwatch, unsubscribe, upvote, downvote, add to favorites, add to favourites, "
        "add reaction, add a reaction",
        de="gefällt mir, entfolgen, abbestellen", fr="désabonner", es="dejar de seguir", ru="отписаться",
        zh="点赞, 按讚, 取消关注", ja="フォローする", hi="फ़ॉलो करें",
    ),
    loose=Lexicon(
        en="star, like, follow, watch, subscribe, vote, favorite, favourite, bookmark, pin, unpin",
        de="folgen, abonnieren", fr="suivre, j'aime, s'abonner", es="seguir, me gusta, suscribirse", pt="curtir",
        it="segui, mi piace", nl="volgen", pl="obserwuj, lubię to", cs="sledovat", sv="följ, gilla", da="følg",
        fi="seuraa, tykkää", ru="подписаться, нравится", uk="підписатися", tr="takip et, beğen", zh="关注, 關注, 收藏",
        ja="フォロー, いいね", ko="팔로우, 좋아요", vi="theo dõi, thích", id="ikuti, suka", th="ติดตาม, ถูกใจ",
    ),
)  # fmt: skip

MARK = Concept(
    Verdict(Effect.WRITE, "marks something as read or done"),
    sure=Lexicon(
        en="mark as, mark all, mark read, mark unread, mark done, mark complete", de="markieren", fr="marquer",
        es="marcar como, marcar todo, marcar todas, marcar todos", pt="marcar tudo", it="segna come, segna tutto",
        nl="markeren, markeer", pl="oznacz", cs="označit", sv="markera som", da="marker som", no="merk som",
        fi="merkitse", ru="отметить, пометить", uk="позначити", el="σήμανση ως", tr="işaretle",
        zh="标记为, 標記為, 标为, 標示為, 全部已读", ja="既読にする", ko="읽음으로", vi="đánh dấu", id="tandai",
        th="ทำเครื่องหมาย", hi="चिह्नित करें",
    ),
    loose=Lexicon(en="mark"),
)  # fmt: skip

ADD_TO_CART = Concept(
    Verdict(Effect.WRITE, "adds to the cart"),
    sure=Lexicon(
        en="add to cart, add to basket, add to bag, add to wishlist", de="in den warenkorb", fr="ajouter au panier",
        es="añadir al carrito, agregar al carrito", pt="adicionar ao carrinho", it="aggiungi al carrello",
        nl="in winkelwagen", pl="do koszyka", cs="do košíku", ru="в корзину", uk="до кошика", tr="sepete ekle",
        zh="加入购物车, 加入購物車", ja="カートに入れる, カートに追加", ko="장바구니 담기", vi="thêm vào giỏ",
    ),
)  # fmt: skip

CLOSE_CASE = Concept(
    Verdict(Effect.WRITE, "closes or stops something"),
    sure=Lexicon(),
    loose=Lexicon(en="close, cancel"),
    objects=Lexicon(en="issue, ticket, case, request, milestone, project, job, run, build, task, invitation"),
)

CHANGE = Concept(
    Verdict(Effect.WRITE, "changes data"),
    sure=Lexicon(
        en="activate, reactivate, enable, disable, unarchive, unlock, unblock, unlink, reopen, regenerate, restart,"
        "reboot, impersonate",
        de="aktivieren, archivieren, wiederherstellen", fr="activer, archiver, restaurer",
        es="activar, archivar, restaurar", pt="ativar, arquivar", it="archivia, ripristina", nl="activeren, archiveren",
        pl="aktywuj, archiwizuj, przywróć", ru="активировать, архивировать, восстановить",
    ),
    loose=Lexicon(
        en="archive, restore, revert, rollback, roll back, reset, clear, discard, merge, lock, block, leave, join,"
        "disconnect, install, upgrade, sync, run, rerun, execute, trigger, retry, start, stop, generate, duplicate,"
        "resolve, assign, unassign, transfer, promote, demote, turn on, turn off, set as, set default, make default",
        zh="启用, 禁用, 归档, 重启", ja="有効化, アーカイブ, 復元, 実行", ko="활성화, 복원, 실행",
    ),
)  # fmt: skip

CONCEPTS = (
    DELETE, EMPTY, DEACTIVATE, CLOSE_ACCOUNT, REVOKE, PAY, TERMINATE, CANCEL,
    SIGN_OUT, SAVE, SEND, PUBLISH, APPROVE, REACT, MARK, ADD_TO_CART, CLOSE_CASE, CONFIRM, CHANGE,
)  # fmt: skip

# On a link or a plain button these open a form. On a submit button, in a request and in an intent they write.
EDIT = Concept(
    Verdict(Effect.WRITE, "creates or changes data"),
    sure=Lexicon(
        de="erstellen, erstelle, anlegen, hinzufügen, ändern, ändere, bearbeiten", fr="créer, crée, ajouter, modifier",
        es="crear, crea, añadir, añade, agregar, editar, cambiar", pt="criar, crie, adicionar, alterar",
        it="aggiungi, modifica", nl="aanmaken, toevoegen, wijzigen", pl="utwórz, dodaj, zmień", cs="vytvořit, přidat",
        sv="skapa, lägg till", da="opret, tilføj", no="opprett, legg til", fi="luo, lisää",
        ru="создать, создай, добавить, добавь, изменить, измени", uk="створити, додати", el="δημιουργία, προσθήκη",
        tr="oluştur, ekle", zh="创建, 建立, 新建, 新增, 添加, 修改", ja="作成, 追加, 登録, 変更",
        ko="생성, 추가, 등록, 수정",
        vi="tạo, thêm", id="buat, tambah, ubah", th="สร้าง, เพิ่ม, แก้ไข", hi="बनाएं, जोड़ें",
    ),
    loose=Lexicon(
        en="create, add, insert, upsert, edit, change, modify, set, rename, move, upload, import, register, sign up,"
        "signup, book, reply, comment, fork, write, put, patch, replace, attach"
    ),
)  # fmt: skip
